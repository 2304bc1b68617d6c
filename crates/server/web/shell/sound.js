import { locale } from "./i18n.js";
import { preferences } from "./preferences.js";

/** The modes of a wooden slab: hertz, loudness, and seconds to fade. */
const SLAB = [
  [185, 0.34, 0.13],
  [420, 0.3, 0.085],
  [910, 0.22, 0.05],
  [2350, 0.2, 0.022],
  [4700, 0.12, 0.011],
];
/** How far to the side the board's edge sounds, where 1 is one speaker alone. */
const WIDTH = 0.75;

/** @type {AudioContext | undefined} */
let shared;

/** The speakers. Browsers allow none before the visitor's first gesture. */
export function speakers() {
  if (!navigator.userActivation.hasBeenActive) return null;
  shared ??= new AudioContext();
  return shared;
}

/**
 * A sine that swells within `attack` and then dies away. Times are in seconds.
 * @param {AudioNode} output
 * @param {{hertz: number, gain: number, at: number, attack: number, fade: number}} shape
 */
export function tone(output, { hertz, gain, at, attack, fade }) {
  const wave = new OscillatorNode(output.context, { frequency: hertz });
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(gain, at + attack);
  envelope.gain.exponentialRampToValueAtTime(gain / 1000, at + attack + fade);
  wave.connect(envelope).connect(output);
  wave.start(at);
  wave.stop(at + attack + fade);
}

/**
 * A piece set down on a board. It comes from its side, is softer far away, and rings lower in the
 * middle, where the slab is freest.
 * @param {number} across From -1 at the left edge to 1 at the right.
 * @param {number} away From -1 at the near edge to 1 at the far one.
 * @param {BaseAudioContext | null} [context]
 */
export function knock(across, away, context = preferences.values.sounds ? speakers() : null) {
  if (!context) return;
  const side = new StereoPannerNode(context, { pan: WIDTH * across });
  side.connect(context.destination);
  const pitch = 1 + 0.16 * Math.hypot(across, away) + 0.03 * Math.random();
  for (const [hertz, loudness, fade] of SLAB) {
    const gain = loudness * (0.62 - 0.14 * away);
    tone(side, {
      hertz: hertz * pitch,
      gain,
      at: context.currentTime,
      attack: 0.0006,
      fade: 2 * fade,
    });
  }
}

/**
 * Says something in the visitor's language, if they have asked for spoken moves.
 * @param {string} text
 */
export function speak(text) {
  if (!preferences.values.speech) return;
  // A quick reply waits its turn, but running through a game builds up no queue.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: locale }));
}
