// Generated from crates/app by `scripts/web types`. Do not edit.

export type Agent = "learned" | "baseline";

export type Change = { cell: [number, number], tile: string, };

export type Exhibit = { id: string, text: string, };

export type Frame = { hero: Hero, bodies: Array<Sprite>,
/**
 * The tiles that changed since the frame before.
 */
changes: Array<Change>, coins: number, outcome: "running" | "win" | "lose" | "timeout", };

export type Hero = { x: number, y: number, height: number, heading: number, form: string, grounded: boolean, immune: boolean, };

export type Judgement = { verdict: "winnable" | "unwinnable" | "unknown", reason: string, glitch: boolean,
/**
 * The winning run, or the best attempt.
 */
actions: string[], completion: number, seconds: number, jumps: number, nodes: number,
/**
 * The obstacle, or the furthest spot, of a level that isn't won.
 */
blame: [number, number] | null,
/**
 * A sample of the moves tried, in order, each from x and y to x and y.
 */
search: Array<[number, number, number, number]>, };

/**
 * A level as it starts.
 */
export type Layout = { text: string, grid: boolean,
/**
 * Row by row.
 */
tiles: string[][], enemies: Array<Sprite>, start: [number, number], finish: [number, number], warnings: Array<string>, };

/**
 * A run on the front.
 */
export type Point = { coins: number, hits: number, actions: string[], };

export type Reply = { "type": "gallery", levels: Array<Exhibit>, } | { "type": "level" } & Layout | { "type": "verdict" } & Judgement | { "type": "route", cells: Array<[number, number]>, } | { "type": "reach", rows: Array<string>, } | { "type": "frame", frame: Frame, restarted: boolean, } | { "type": "film", frames: Array<Frame>, } | { "type": "performance", agent: Agent, actions: string[], frames: Array<Frame>, completion: number, } | { "type": "front", points: Array<Point>, } | { "type": "repaired", text: string | null, cells: Array<[number, number]>, };

export type Request = { "type": "gallery" } | { "type": "open", text: string, grid: boolean, rules: Rules, } | { "type": "restart" } | { "type": "step", buttons: string, } | { "type": "film", actions: string[], } | { "type": "perform", agent: Agent, } | { "type": "front" } | { "type": "repair" };

/**
 * The conditions of a game.
 */
export type Rules = { form: "small" | "large" | "fire", noRunning: boolean, noHighJump: boolean, noHarm: boolean, noGlitch: boolean,
/**
 * The planner changes its buttons only every so many ticks.
 */
hold: number, };

/**
 * A body. Its position is the middle of its feet, in pixels.
 */
export type Sprite = { kind: string, x: number, y: number, heading: number, winged: boolean, };
