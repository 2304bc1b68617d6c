import { rewriteAddress } from "../shell/address.js";
import { Connection } from "../shell/connection.js";
import { button, panel, select, toggle } from "../shell/controls.js";
import { fill, h, isShortcut, loadStyles } from "../shell/dom.js";
import { download, pickTextFile } from "../shell/files.js";
import { toast } from "../shell/notices.js";
import { Screen } from "../shell/screen.js";
import { prefersReducedMotion } from "../shell/theme.js";
import { Field } from "./field.js";
import { Frame } from "./frame.js";
import { about, nameOf, t } from "./strings.js";
import { tuningPanels } from "./tuning.js";

/** @import { Route } from "../shell/screen.js" */
/** @import { Spot } from "./camera.js" */
/** @import { Reply, Request } from "./messages.js" */

await loadStyles(import.meta.resolve("./style.css"));

// biome-ignore format: grouped by kind
const DEMOS = [
  "boids2d", "boids3d", "crowd", "ring", "doors", "gather",
  "seek", "flee", "arrive", "pursue", "evade", "wander", "follow_path", "follow_flow",
  "avoid_obstacles", "avoid_walls", "contain", "interpose", "hide",
  "separation", "alignment", "cohesion", "follow_leader", "formation", "queue",
];
/** The seconds that one press of the step button lets pass. */
const STEP_SECONDS = 1 / 30;

/** The playground: a scene runs on the server, and the page pulls a frame of it at a time. */
export default class SteeringScreen extends Screen {
  /** Empty for a scene from a file. */
  #demo = "boids2d";
  /** @type {Request} What started the scene. With the edits, it restores a lost connection. */
  #setup = { type: "restart" };
  /** @type {Request[]} Setups that the server has still to answer, oldest first. */
  #asked = [];
  /** @type {Map<string, Request>} The last edit of each slider and handle. */
  #edits = new Map();
  /** @type {Set<string>} The edits that go out with the next frame. */
  #unsent = new Set();
  /** @type {[Spot, Spot][]} */
  #walls = [];
  /** @type {number | null} */
  #watched = null;
  #isPlaying = !prefersReducedMotion();
  #isWaiting = true;
  /** Seconds that the next frame is to let pass, or nothing if no frame is wanted. @type {number | null} */
  #owed = null;
  #lastMs = 0;

  #field = new Field(this.signal, {
    onDrag: (handle, to) => this.#edit(`handle ${handle}`, { type: "drag", handle, to }),
    onWall: (wall) => this.#setWalls([...this.#walls, wall]),
    onTap: (agent) => this.#field.stage?.plain !== null && this.#watch(agent),
  });
  /** @type {Connection<Request, Reply>} */
  #line = new Connection("steering", this.signal, {
    onOpen: () => this.#restore(),
    onReply: (reply) => this.#receive(reply),
    onBytes: (bytes) => this.#showFrame(new Frame(bytes)),
    onError: (message) => {
      this.#asked.shift();
      this.#isWaiting = false;
      toast(message, "error");
    },
  });

  #chooser = select({
    label: t("scene"),
    value: this.#demo,
    options: DEMOS.map((value) => ({ value, label: nameOf(value) })),
    onChange: (demo) => this.#load(demo),
  });
  #about = h("p", { class: "soft about" });
  #status = h("p", { class: "status" });
  #hint = h("p", { class: "hint" });
  #player = h("span");
  #tuning = h("div", { class: "tuning" });
  #clear = button({
    label: t("clearWalls"),
    icon: "trash",
    iconOnly: true,
    onClick: () => this.#setWalls([]),
  });
  #cones = toggle({
    label: t("show.obstacles"),
    value: false,
    onChange: (isOn) => this.#watch(isOn ? 0 : null),
  });

  /** @param {Route} route */
  mount({ path }) {
    this.#demo = DEMOS.includes(path) ? path : this.#demo;
    this.#asked = [{ type: "load", demo: this.#demo, count: null }];
    /** @type {(label: string, icon: import("../shell/icons.js").Icon, onClick: () => void) => HTMLElement} */
    const tool = (label, icon, onClick) => button({ label, icon, iconOnly: true, onClick });
    const turn = (/** @type {number} */ by) => () =>
      this.#load(DEMOS.at((DEMOS.indexOf(this.#demo) + by) % DEMOS.length) ?? this.#demo);
    const shown = (/** @type {"trails" | "forces"} */ name) =>
      toggle({
        label: t(`show.${name}`),
        value: this.#field.show[name],
        onChange: (isOn) => {
          this.#field.show[name] = isOn;
          this.#field.clearTrails();
          this.#field.redraw();
        },
      });
    const tools = h(
      "div",
      { class: "row tools" },
      this.#player,
      tool(t("step"), "skip", () => this.#play(false, STEP_SECONDS)),
      tool(t("restart"), "restart", () => this.#line.send({ type: "restart" })),
      this.#clear,
      tool(t("open"), "upload", () => this.#open()),
      tool(t("export"), "download", () => this.#export()),
    );
    const choice = h(
      "div",
      { class: "choice" },
      tool(t("previous"), "arrow", turn(-1)),
      this.#chooser,
      tool(t("next"), "arrow", turn(1)),
    );
    const side = h(
      "div",
      { class: "side" },
      panel(null, choice, this.#about, tools),
      panel(t("show"), shown("trails"), shown("forces"), this.#cones),
      this.#tuning,
    );
    const stage = h("div", { class: "stage" }, this.#field.element, this.#status, this.#hint);
    fill(this, h("div", { class: "game-layout" }, stage, side));
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const isControl = event.target instanceof Element && event.target.closest("button, input");
      if (event.key !== " " || isControl || !isShortcut(event)) return;
      event.preventDefault();
      this.#play(!this.#isPlaying);
    };
    addEventListener("keydown", onKey, { signal: this.signal });
    this.#play(this.#isPlaying);
    requestAnimationFrame((nowMs) => this.#tick(nowMs));
  }

  /**
   * @param {boolean} isPlaying
   * @param {number} [seconds] Time to let pass at once.
   */
  #play(isPlaying, seconds = 0) {
    this.#isPlaying = isPlaying;
    this.#owed = seconds;
    const [name, hadFocus] = [isPlaying ? "pause" : "play", this.#player.matches(":focus-within")];
    const icon = /** @type {"pause" | "play"} */ (name);
    const control = button({
      label: t(icon),
      icon,
      iconOnly: true,
      kind: "primary",
      onClick: () => this.#play(!isPlaying),
    });
    fill(this.#player, control);
    if (hadFocus) control.focus();
  }

  /** @param {number} nowMs */
  #tick(nowMs) {
    if (this.signal.aborted) return;
    requestAnimationFrame((nextMs) => this.#tick(nextMs));
    if (this.#isPlaying) this.#owed = (this.#owed ?? 0) + Math.max(nowMs - this.#lastMs, 0) / 1000;
    this.#lastMs = nowMs;
    if (this.#isWaiting || this.#asked.length) return;
    this.#sendEdits();
    if (this.#owed === null || !this.#field.stage) return;
    this.#isWaiting = this.#line.send({
      type: "frame",
      seconds: this.#owed,
      watched: this.#watched,
    });
    this.#owed = null;
  }

  #sendEdits() {
    for (const [key, request] of this.#edits)
      if (this.#unsent.delete(key)) this.#line.send(request);
  }

  /** Starts the scene again on a fresh connection, with its edits. */
  #restore() {
    this.#isWaiting = false;
    this.#asked = this.#asked.slice(-1);
    this.#line.send(this.#asked[0] ?? this.#setup);
    this.#unsent = new Set(this.#edits.keys());
  }

  /**
   * @param {string} demo
   * @param {number | null} [count]
   */
  #load(demo, count = null) {
    this.#ask({ type: "load", demo, count });
  }

  /** @param {Request} setup */
  #ask(setup) {
    this.#asked.push(setup);
    this.#line.send(setup);
  }

  async #open() {
    const file = await pickTextFile(".json");
    if (file) this.#ask({ type: "open", text: file.text });
  }

  #export() {
    this.#sendEdits();
    this.#line.send({ type: "export" });
  }

  /**
   * @param {string} key
   * @param {Request} request
   */
  #edit(key, request) {
    this.#edits.set(key, request);
    this.#unsent.add(key);
  }

  /** @param {[Spot, Spot][]} walls */
  #setWalls(walls) {
    this.#walls = walls;
    this.#clear.disabled = !walls.length;
    this.#edit("walls", { type: "walls", walls });
  }

  /** @param {number | null} agent */
  #watch(agent) {
    this.#watched = agent;
    this.#cones.value = agent !== null;
    this.#field.insight = undefined;
    this.#owed ??= 0;
    const stage = this.#field.stage;
    const flat = stage?.handles.length ? "hint.targets" : "hint.flat";
    fill(this.#hint, t(stage?.spatial ? "hint.spatial" : agent === null ? flat : "hint.watch"));
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const field = this.#field;
    if (reply.type === "exported") {
      download(`${this.#demo || "scene"}.json`, reply.text);
    } else if (reply.type === "insight") {
      field.insight = this.#watched === null ? undefined : reply.insight;
    } else {
      field.stage = reply.stage;
      if (reply.fresh) {
        field.frame = field.insight = undefined;
        field.clearTrails();
        this.#owed = 0;
        const setup = this.#asked.shift();
        if (setup) this.#adopt(setup, reply.stage);
      }
      field.redraw();
    }
  }

  /**
   * Shows the controls of a scene that the server has started.
   * @param {Request} setup
   * @param {import("./messages.js").Stage} stage
   */
  #adopt(setup, stage) {
    this.#setup = setup;
    this.#demo = this.#chooser.value = setup.type === "load" ? setup.demo : "";
    this.#setWalls([]);
    this.#edits.clear();
    this.#watch(null);
    this.#cones.hidden = stage.plain === null || stage.spatial;
    rewriteAddress(`#/steering/${this.#demo}`);
    fill(this.#about, this.#demo ? about(this.#demo) : t("file"));
    const onEdit = this.#edit.bind(this);
    const onCount = (/** @type {number} */ count) => this.#load(this.#demo, count);
    fill(this.#tuning, ...tuningPanels(stage, this.#demo, { onEdit, onCount }));
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    const field = this.#field;
    this.#isWaiting = false;
    field.frame = frame;
    field.redraw();
    const parts = [
      t("agents", { count: frame.count }),
      field.stage?.travellers && t("arrived", { count: frame.arrived }),
      t("seconds", { count: Math.floor(frame.seconds) }),
    ];
    this.#status.textContent = parts.filter(Boolean).join(" · ");
  }
}
