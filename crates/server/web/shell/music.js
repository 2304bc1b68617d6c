/** Music that is made up as it plays: a plucked tune that wanders over a drone. */
import { preferences } from "./preferences.js";
import { speakers, tone } from "./sound.js";

/** @typedef {keyof typeof MOODS} Mood */

/** Scales in semitones above the root, seconds per beat, and the share of beats with a note. */
const MOODS = {
  calm: { scale: [0, 2, 5, 7, 9], beat: 0.62, density: 0.45, drone: [-12, -5], pulse: false },
  tense: { scale: [0, 1, 5, 7, 8], beat: 0.3, density: 0.4, drone: [-24, -11], pulse: true },
  bright: { scale: [12, 14, 16, 19, 21], beat: 0.24, density: 0.85, drone: [-12, 4], pulse: false },
  sad: { scale: [-12, -9, -7, -5, -2], beat: 0.9, density: 0.5, drone: [-24, -9], pulse: false },
};
/** The D above middle C. */
const ROOT_HERTZ = 293.66;
const VOLUME = 0.11;
const BEATS_PER_BAR = 8;
/** The tune's range, in steps of the scale. */
const STEPS = 9;
/** Beats are scheduled this far ahead, since a background tab's timers come once a second. */
const AHEAD_SECONDS = 1.2;
/** Below this expected result the visitor is behind. */
const BEHIND = 0.35;

/** @type {Mood} */
export let mood = "calm";
/** @type {{output: GainNode, timer: number} | undefined} */
let playing;

/** @param {Mood} next It lasts until the next call or the next screen. */
export function setMood(next) {
  mood = next;
}

/**
 * The mood of a game, for one of its players.
 * @param {number} chances The player's expected result, from 0 to 1.
 * @param {boolean} isOver
 * @returns {Mood}
 */
export function moodOf(chances, isOver) {
  if (isOver && chances !== 0.5) return chances > 0.5 ? "bright" : "sad";
  return chances < BEHIND ? "tense" : "calm";
}

/** @param {number} semitones */
const hertzOf = (semitones) => ROOT_HERTZ * 2 ** (semitones / 12);

/** @param {AudioContext} context */
function start(context) {
  const output = new GainNode(context, { gain: VOLUME });
  const echo = new DelayNode(context, { delayTime: 0.37 });
  output.connect(context.destination);
  output
    .connect(echo)
    .connect(new GainNode(context, { gain: 0.3 }))
    .connect(context.destination);
  let [at, beats, step] = [0, 0, 2];
  const compose = () => {
    for (
      at = Math.max(at, context.currentTime);
      at < context.currentTime + AHEAD_SECONDS;
      beats++
    ) {
      const { scale, beat, density, drone, pulse } = MOODS[mood];
      for (const note of beats % BEATS_PER_BAR ? [] : drone) {
        tone(output, { hertz: hertzOf(note), gain: 0.32, at, attack: 2 * beat, fade: 16 * beat });
      }
      if (pulse && beats % 4 < 2) {
        tone(output, { hertz: hertzOf(-24), gain: 0.9, at, attack: 0.01, fade: 0.5 });
      }
      if (beats % BEATS_PER_BAR === 0 || Math.random() < density) {
        step = Math.abs(step + Math.round(4 * Math.random() - 2)) % STEPS;
        const hertz = hertzOf(scale[step % scale.length] + 12 * Math.floor(step / scale.length));
        for (const partial of [1, 2, 3]) {
          const [gain, fade] = [0.6 / partial ** 2, 3 / partial];
          tone(output, { hertz: hertz * partial, gain, at, attack: 0.004, fade });
        }
      }
      at += beat;
    }
  };
  compose();
  return { output, timer: setInterval(compose, 250) };
}

function follow() {
  const context = preferences.values.music ? speakers() : null;
  if (context) playing ??= start(context);
  else if (playing) {
    clearInterval(playing.timer);
    playing.output.disconnect();
    playing = undefined;
  }
}

preferences.addEventListener("change", follow);
// After a reload it waits for a gesture.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, follow);
