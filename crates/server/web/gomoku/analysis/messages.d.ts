// Generated from crates/app by `scripts/web types`. Do not edit.

export type BestLine = { moves: string[], evaluation: number,
/**
 * Who wins by force, and in how many plies.
 */
forced: [Color, number] | null, };

/**
 * One piece of a file.
 */
export type Chunk = { name: string,
/**
 * The whole file's size in bytes.
 */
size: number,
/**
 * Where this piece starts. 0 begins a new file.
 */
offset: number,
/**
 * In base64.
 */
data: string,
/**
 * The label of the text's encoding, or empty for the one that the file declares.
 */
encoding: string, };

export type Color = 'black' | 'white';

export type Ending = 'five' | 'forbidden-move' | 'resignation' | 'time' | 'agreement' | 'full-board' | 'passes';

export type Exploring = "proving" | "ready" | "unproven";

export type Foul = 'overline' | 'double-four' | 'double-three';

/**
 * What the page stores.
 */
export type Kept = {
/**
 * The record as JSON, unless it is too large for a browser's storage.
 */
record: string | null, origin: Origin | null, };

export type Line = { shape: Shape, stones: string[], completions: string[],
/**
 * Why a false three is false.
 */
obstacles: Array<Obstacle>, };

/**
 * Each text may be empty. `black` and `white` are stones that stand before the moves.
 */
export type Link = { moves: string, black: string, white: string, turn: string, rule: string, size: string, opening: string, };

export type Mode = { "type": "free" } | { "type": "review", done: number, moves: number, } | { "type": "explore", attacker: Color, state: Exploring,
/**
 * The defences that need an answer of their own. After a quiet move that is all of them.
 */
defences: string[], } | { "type": "retry", number: number, count: number,
/**
 * The mistake.
 */
played: [Color, string], tried: string | null, state: Retrying, };

/**
 * A point where a three can't become a straight four: it is forbidden, or else makes a five.
 */
export type Obstacle = { at: string, foul: Foul | null, };

/**
 * The game of the library that a record came from, and a digest of it as it was then.
 */
export type Origin = { id: number, digest: string, };

export type Outcome = { winner: Color | null, ending: Ending, };

export type Reply = { "type": "view" } & View | { "type": "kept", kept: Kept, replaced: boolean, } | { "type": "file", games: Array<string>, more: number, problems: Array<string>, } | { "type": "saved" } | { "type": "exported", dropped: Array<string>, } | { "type": "lines", depth: number, nodes: number, lines: Array<BestLine>, } | { "type": "survey", spots: Array<Spot>, } | { "type": "rated", node: number, evaluation: number, } | { "type": "proven", color: Color, moves: string[], } | { "type": "defences", points: string[] | null, } | { "type": "balanced", at: string | null, } | { "type": "idle" };

export type Request = { "type": "link" } & Link | { "type": "paste", text: string, } | { "type": "restore", kept: Kept, path: Array<number>, } | { "type": "stored", id: number, node: number | null, } | { "type": "file" } & Chunk | { "type": "pick", index: number, } | { "type": "go", node: number, } | { "type": "step", by: number, } | { "type": "switch", by: number, } | { "type": "play", from: number | null, moves: string[], } | { "type": "promote" } | { "type": "remove" } | { "type": "comment", node: number, text: string, } | { "type": "mark", at: string, } | { "type": "rule", rule: Rule, } | { "type": "save" } | { "type": "export", format: string, } | { "type": "engine", lines: number, } | { "type": "exclude", at: string | null, } | { "type": "defences" } | { "type": "balance" } | { "type": "review" } | { "type": "explore", attacker: Color, } | { "type": "retry", color: Color, } | { "type": "reveal" } | { "type": "next-mistake" } | { "type": "leave" };

export type Retrying = "waiting" | "checking" | "wrong" | "right" | "revealed";

/**
 * A run of moves in the tree, as it is printed.
 */
export type Row = {
/**
 * 0 for the main line.
 */
indent: number, steps: Array<Step>, };

export type Rule = 'freestyle' | 'standard' | 'caro' | 'renju';

/**
 * Whether black may play a point, and the lines that decide it.
 */
export type Ruling = { at: string, foul: Foul | null, lines: Array<Line>, };

export type Shape = 'five' | 'overline' | 'four' | 'three' | 'false-three';

export type Spot = { at: string,
/**
 * Of the search's effort, from 0 to 1.
 */
share: number, };

/**
 * One node.
 */
export type Step = { node: number,
/**
 * The moves so far.
 */
number: number, played: [Color, string] | null, evaluation: number | null, remark: 'inaccuracy' | 'mistake' | 'blunder' | 'missed-win' | null,
/**
 * The start of its comment.
 */
comment: string,
/**
 * Whether moves that branch off here or follow are left out.
 */
folded: boolean, };

export type Stone = { at: string, color: Color,
/**
 * The move that placed it, unless it was there from the start.
 */
number: number | null, };

/**
 * A point where a side would make a five, or else a four that can't be stopped.
 */
export type Threat = { at: string, color: Color, isFive: boolean, };

/**
 * Everything that the page shows, apart from the engine's findings.
 */
export type View = {
/**
 * It changes whenever the engine's findings go stale.
 */
search: number, rule: Rule, size: number, stones: Array<Stone>, toMove: Color, outcome: Outcome | null, winningLine: string[], rulings: Array<Ruling>, losingFoul: Ruling | null, threats: Array<Threat>, canPass: boolean, excluded: string[],
/**
 * The players, the event and the date, as far as the record has them.
 */
about: Array<string>, rows: Array<Row>,
/**
 * The line through the present node, from the root to its end.
 */
line: Array<Step>,
/**
 * The present node's place in `line`.
 */
index: number,
/**
 * Which continuation leads to the present node at each step.
 */
path: Array<number>, isMainLine: boolean,
/**
 * The points of the present node's continuations.
 */
next: string[], comment: string, marks: [string, 'circle' | 'square' | 'triangle' | 'cross'][], labels: [string, string][],
/**
 * What the review would rather have played.
 */
better: BestLine | null,
/**
 * Whether the review has judged a move of `line`.
 */
isReviewed: boolean, link: Link, canSave: boolean, mode: Mode, };
