// Generated from crates/app by `scripts/web types`. Do not edit.

/**
 * A velocity obstacle: the velocities that lead to touching one neighbour.
 */
export type Cone = { neighbour: number, apex: [number, number],
/**
 * The direction of its axis and half of its opening, in radians.
 */
angle: number, spread: number, };

/**
 * Why the watched agent moves as it does.
 */
export type Insight = { agent: number, wish: [number, number], velocity: [number, number], obstacles: Array<Cone>,
/**
 * Each half-plane's unit normal and offset.
 */
constraints: Array<[number, number, number]>, route: Array<[number, number]>, };

export type Reply = { "type": "stage", stage: Stage, fresh: boolean, } | { "type": "insight", insight: Insight, } | { "type": "exported", text: string, };

export type Request = { "type": "load", demo: string, count: number | null, } | { "type": "open", text: string, } | { "type": "restart" } | { "type": "frame", seconds: number, watched: number | null, } | { "type": "drag", handle: number, to: [number, number], } | { "type": "walls", walls: Array<[[number, number], [number, number]]>, } | { "type": "tune", slider: string, value: number, } | { "type": "avoid", plain: boolean, } | { "type": "export" };

export type Slider = { name: string, value: number, min: number, max: number, };

export type Stage = {
/**
 * The corners of the box to show: ground coordinates, then height.
 */
view: [[number, number, number], [number, number, number]], spatial: boolean,
/**
 * Whether avoidance is plain ORCA, or nothing if it is off.
 */
plain: boolean | null, radii: Array<number>,
/**
 * Each agent's hue in turns. Agents with the same orders share one.
 */
hues: Array<number>,
/**
 * How many agents have goals.
 */
travellers: number, polygons: Array<Array<[number, number]>>,
/**
 * Ground coordinates, height and radius.
 */
spheres: Array<[number, number, number, number]>,
/**
 * The blocked runs of a map's rows: two corners each.
 */
blocks: Array<[[number, number], [number, number]]>,
/**
 * Paths and the outlines of containers.
 */
guides: Array<Array<[number, number]>>, handles: Array<[number, number]>, sliders: Array<Slider>, };
