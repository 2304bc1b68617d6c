import { Connection } from "../shell/connection.js";
import { button, panel, segmented, select } from "../shell/controls.js";
import { fill, h, loadStyles } from "../shell/dom.js";
import { download, pickTextFile } from "../shell/files.js";
import { toast } from "../shell/notices.js";
import { Screen } from "../shell/screen.js";
import { CLIMATES, DAY } from "./art/scenery.js";
import { heroAt } from "./art/world.js";
import { Editor } from "./editor.js";
import { Film, seconds } from "./film.js";
import { BLANK_LEVEL, stored } from "./kept.js";
import { overlaySwitches, rulesPanel, VerdictPanel } from "./panels.js";
import { Play } from "./play.js";
import { Players } from "./players.js";
import { FrontPanel } from "./plot.js";
import { Stage } from "./stage.js";
import { named, t } from "./strings.js";
import { Watch } from "./watch.js";

/** @import { Kept } from "./kept.js" */
/** @import { Exhibit, Judgement, Layout, Reply, Request } from "./messages.js" */
/** @import { Shot } from "./stage.js" */

await loadStyles(import.meta.resolve("./style.css"));

const MODES = /** @type {const} */ (["play", "watch", "edit"]);
const MARK_COLOURS = { blame: "#e0283c", mended: "#16a34a", cursor: "#2563eb" };

export default class PlatformerScreen extends Screen {
  #kept = stored.load();
  /** @type {Exhibit[]} */
  #gallery = [];
  /** @type {Layout | null} */
  #layout = null;
  /** @type {{verdict?: Judgement, route?: [number, number][], reach?: string[], run?: Film}} */
  #analysis = {};
  /** @type {[number, number][]} */
  #mended = [];
  /** @type {{actions: string[], isVerdict: boolean} | null} The run whose frames are awaited. */
  #filming = null;
  /** @type {Kept["file"]} A file that becomes the level once the server has accepted it. */
  #opening = null;
  #isNewLevel = true;

  /** @type {Connection<Request, Reply>} */
  #line = new Connection("platformer", this.signal, {
    onOpen: () => this.#line.send({ type: "gallery" }),
    onReply: (reply) => this.#receive(reply),
    onError: (message) => {
      toast(this.#opening ? `${this.#opening.name}: ${message}` : message, "error");
      this.#opening = null;
    },
  });
  /** @type {Stage} */
  #stage = new Stage(
    this.signal,
    (nowMs) => this.#shoot(nowMs),
    (x) => this.#pickPlace(x),
  );
  #play = new Play(this.signal, {
    send: (request) => this.#line.send(request),
    redraw: () => this.#stage.redraw(),
    onWatch: (film) => this.#watchFilm(film),
    onNext: () => this.#nextLevel(),
  });
  #watch = new Watch(
    () => this.#stage.redraw(),
    (film) => this.#saveRun(film),
  );
  #editor = new Editor(this.#stage, this.signal, {
    onChange: (text) => this.#edited(text),
    original: () => this.#original(),
  });
  #verdict = new VerdictPanel(() => this.#line.send({ type: "repair" }));
  #front = new FrontPanel(
    () => this.#line.send({ type: "front" }),
    ({ actions }) => this.#film(actions, false),
  );
  #players = new Players(() => this.#showPlayer());
  #modes = segmented({
    label: t("mode"),
    value: this.#kept.mode,
    options: MODES.map((value) => ({ value, label: t(`mode.${value}`) })),
    onChange: (mode) => this.#setMode(mode),
  });
  #levels = h("div");
  #controls = h("div", { class: "controls" });
  #coins = h("span", { class: "coins" });
  #clock = h("span");
  #switches = overlaySwitches(this.#kept.overlays, () => this.#save());

  /** @override */
  mount() {
    const hud = h("div", { class: "hud" }, this.#coins, this.#clock);
    const frame = h("div", { class: "frame" }, this.#stage.canvas, hud, this.#play.banner);
    const files = h(
      "div",
      { class: "row" },
      button({ label: t("open"), icon: "upload", onClick: () => this.#openFile() }),
      button({ label: t("save"), icon: "download", onClick: () => this.#saveLevel() }),
    );
    const side = h(
      "div",
      { class: "side" },
      panel(null, this.#modes, this.#levels, files),
      this.#verdict.element,
      this.#front.element,
      rulesPanel(this.#kept.rules, () => this.#open()),
    );
    // A click on a setting shouldn't take the keys away from the game.
    side.onclick = ({ detail, target }) => {
      const isList = target instanceof Element && target.closest("label")?.querySelector("select");
      if (detail && !isList) setTimeout(() => this.#stage.canvas.focus({ preventScroll: true }));
    };
    const stage = h("div", { class: "stage" }, frame, this.#stage.overview, this.#controls);
    fill(this, h("div", { class: "game-layout" }, stage, side));
    this.#setMode(this.#kept.mode);
  }

  #save() {
    stored.save(this.#kept);
    this.#stage.redraw();
  }

  /** @param {Kept["mode"]} mode */
  #setMode(mode) {
    this.#kept.mode = this.#modes.value = this.dataset.mode = mode;
    this.#play.isActive = mode === "play";
    this.#editor.isActive = mode === "edit";
    if (mode === "play" && this.#layout) this.#play.restart();
    if (mode === "watch") this.#showPlayer();
    const { controls } = { play: this.#play, watch: this.#watch, edit: this.#editor }[mode];
    fill(
      this.#controls,
      controls,
      ...(mode === "watch" ? [this.#players.element, this.#switches] : []),
    );
    this.#save();
  }

  #showPlayer() {
    const { agent } = this.#players;
    this.#players.clear();
    if (!agent) this.#watch.show(this.#analysis.run ?? null);
    else if (this.#layout) this.#line.send({ type: "perform", agent });
  }

  #original() {
    const { level, file } = this.#kept;
    const source = level === "file" ? file : this.#gallery.find(({ id }) => id === level);
    return source?.text ?? BLANK_LEVEL;
  }

  #open() {
    const { level, drafts, file, rules } = this.#kept;
    const grid = level === "file" && file?.grid === true;
    this.#line.send({ type: "open", text: drafts[level] ?? this.#original(), grid, rules });
    this.#save();
  }

  /** @param {string} id */
  #choose(id) {
    this.#kept.level = id;
    this.#isNewLevel = true;
    this.#listLevels();
    this.#open();
  }

  #nextLevel() {
    const next = this.#gallery.findIndex(({ id }) => id === this.#kept.level) + 1;
    this.#choose(this.#gallery[next]?.id ?? "own");
  }

  #listLevels() {
    const { level, file } = this.#kept;
    const ids = [...this.#gallery.map(({ id }) => id), "own"];
    const options = ids.map((value) => ({ value, label: named(`level.${value}`) }));
    if (file) options.push({ value: "file", label: file.name });
    const onChange = (/** @type {string} */ id) => {
      this.#kept.level = id;
      this.#isNewLevel = true;
      this.#open();
      if (this.#play.isActive) this.#stage.canvas.focus({ preventScroll: true });
    };
    fill(this.#levels, select({ label: t("level"), value: level, options, onChange }));
  }

  /** @param {string} text */
  #edited(text) {
    this.#kept.drafts[this.#kept.level] = text;
    if (text === this.#original()) delete this.#kept.drafts[this.#kept.level];
    this.#mended = [];
    this.#open();
  }

  async #openFile() {
    const file = await pickTextFile(".txt,.lvl,.grid,.json");
    if (!file) return;
    this.#opening = { ...file, grid: /\.grid$/i.test(file.name) };
    this.#line.send({
      type: "open",
      text: file.text,
      grid: this.#opening.grid,
      rules: this.#kept.rules,
    });
  }

  #fileStem() {
    const { level, file } = this.#kept;
    return level === "file" && file ? file.name.replace(/\.[^.]*$/, "") : level;
  }

  #saveLevel() {
    download(`${this.#fileStem()}.${this.#layout?.grid ? "grid" : "txt"}`, this.#editor.text);
  }

  /** @param {Film} film */
  #saveRun(film) {
    const { form, noRunning } = this.#kept.rules;
    const walks = noRunning && film !== this.#players.film;
    const actions = film.actions.map((buttons) => (walks ? buttons.replace("S", "") : buttons));
    download(`${this.#fileStem()}-run.json`, `${JSON.stringify({ mode: form, actions })}\n`);
  }

  /**
   * @param {string[]} actions
   * @param {boolean} isVerdict
   */
  #film(actions, isVerdict) {
    this.#filming = { actions, isVerdict };
    this.#line.send({ type: "film", actions });
  }

  /** @param {Film} film */
  #watchFilm(film) {
    this.#players.choosePlanner();
    this.#setMode("watch");
    this.#watch.show(film);
  }

  /** @param {number} x */
  #pickPlace(x) {
    if (this.#kept.mode === "watch") this.#watch.seekPlace(x);
    else this.#stage.centre.x = x;
  }

  /** @param {Layout} layout */
  #showLevel(layout) {
    if (this.#opening) {
      Object.assign(this.#kept, { level: "file", file: { ...this.#opening, text: layout.text } });
      delete this.#kept.drafts.file;
      this.#opening = null;
      this.#isNewLevel = true;
      this.#listLevels();
      this.#save();
    }
    // While painting, the old area stays until the new one comes, so that it doesn't flicker.
    this.#analysis = this.#isNewLevel ? {} : { reach: this.#analysis.reach };
    if (this.#isNewLevel) {
      this.#editor.load(layout.text, layout.grid);
      this.#stage.centre = heroAt(layout.start);
      this.#mended = [];
    }
    this.#isNewLevel = false;
    this.#layout = layout;
    this.#filming = null;
    this.#verdict.await(layout.warnings);
    this.#front.clear();
    this.#watch.show(null);
    if (this.#play.isActive) this.#play.restart();
    if (this.#kept.mode === "watch") this.#showPlayer();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const layout = this.#layout;
    if (reply.type === "gallery") {
      this.#gallery = reply.levels;
      this.#listLevels();
      this.#open();
    } else if (reply.type === "level") {
      this.#showLevel(reply);
    } else if (reply.type === "verdict") {
      this.#analysis.verdict = reply;
      this.#verdict.show(reply);
      this.#film(reply.actions, true);
    } else if (reply.type === "route") {
      this.#analysis.route = reply.cells;
    } else if (reply.type === "reach") {
      this.#analysis.reach = reply.rows;
    } else if (reply.type === "frame" && layout) {
      this.#play.receive(layout, reply.frame, reply.restarted);
    } else if (reply.type === "film" && layout && this.#filming) {
      const film = new Film(layout, reply.frames, this.#filming.actions);
      if (this.#filming.isVerdict) this.#analysis.run = film;
      const isAwaited = this.#kept.mode === "watch" && !this.#players.agent;
      if (isAwaited || !this.#filming.isVerdict) this.#watchFilm(film);
    } else if (reply.type === "performance" && layout && reply.agent === this.#players.agent) {
      this.#players.show(new Film(layout, reply.frames, reply.actions), reply.completion);
      this.#watch.show(this.#players.film);
    } else if (reply.type === "front") {
      this.#front.show(reply.points);
    } else if (reply.type === "repaired") {
      this.#showRepair(reply.text, reply.cells);
    }
    this.#stage.redraw();
  }

  /**
   * @param {string | null} text
   * @param {[number, number][]} cells
   */
  #showRepair(text, cells) {
    this.#verdict.allowRepair();
    toast(text ? t("repair.done", { count: cells.length }) : t("repair.none"));
    if (!text) return;
    this.#setMode("edit");
    this.#editor.replace(text);
    this.#mended = cells;
    if (cells[0]) this.#stage.reveal(cells[0]);
  }

  /**
   * @param {number} nowMs
   * @returns {Shot | null}
   */
  #shoot(nowMs) {
    const layout = this.#layout;
    if (!layout) return null;
    const { mode, level, overlays } = this.#kept;
    const { verdict, route, reach, run } = this.#analysis;
    const now =
      mode === "edit" ? null : { play: this.#play, watch: this.#watch }[mode].advance(nowMs);
    this.#coins.textContent = String(now?.moment.coins ?? 0);
    this.#clock.textContent = t("clock", { seconds: seconds(now?.tick ?? 0) });
    /** @type {Shot} */
    const shot = {
      ...layout,
      ...(now?.moment ?? { hero: heroAt(layout.start), bodies: layout.enemies }),
      climate: CLIMATES[level] ?? DAY,
      secrets: mode !== "play",
      follows: mode !== "edit",
      isMoving: now?.isMoving ?? false,
    };
    if (mode === "play") return shot;
    const marks = this.#mended.map((cell) => ({ cell, colour: MARK_COLOURS.mended }));
    if (verdict?.blame) marks.push({ cell: verdict.blame, colour: MARK_COLOURS.blame });
    if (mode === "edit") {
      if (this.#editor.cursor)
        marks.push({ cell: this.#editor.cursor, colour: MARK_COLOURS.cursor });
      return { ...shot, marks, reach, trail: run?.frames };
    }
    return {
      ...shot,
      marks,
      trail: this.#watch.film?.frames,
      ghost: this.#players.film && now ? run?.at(now.tick).hero : undefined,
      reach: overlays.reach ? reach : undefined,
      route: overlays.route ? route : undefined,
      search: overlays.search && this.#watch.film === run ? verdict?.search : undefined,
    };
  }
}
