// Generated from crates/app by `scripts/web types`. Do not edit.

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

export type Foul = 'overline' | 'double-four' | 'double-three';

export type Line = { shape: Shape, stones: string[], completions: string[],
/**
 * Why a false three is false.
 */
obstacles: Array<Obstacle>, };

export type Listed = {
/**
 * It depends on the position alone, so progress outlasts changes to a set.
 */
id: string, grade: number | null, };

/**
 * A point where a three can't become a straight four: it is forbidden, or else makes a five.
 */
export type Obstacle = { at: string, foul: Foul | null, };

export type Reply = { "type": "set", puzzles: Array<Listed>,
/**
 * A coach's set, as lines of JSON.
 */
saved: string | null,
/**
 * The first few items of its file that are no puzzles, with the place and the cause.
 */
problems: Array<string>, } | { "type": "view" } & View;

export type Request = { "type": "open", saved: string | null, } | { "type": "file" } & Chunk | { "type": "start", index: number, } | { "type": "play", at: string, } | { "type": "hint" };

export type Rule = 'freestyle' | 'standard' | 'caro' | 'renju';

/**
 * Whether black may play a point, and the lines that decide it.
 */
export type Ruling = { at: string, foul: Foul | null, lines: Array<Line>, };

export type Shape = 'five' | 'overline' | 'four' | 'three' | 'false-three';

export type State = "waiting" | "checking" | "hinting" | "answering" | "right" | "wrong" | "unproven" | "solved" | "unsound";

export type Stone = { at: string, color: Color,
/**
 * The move that placed it, unless it was there from the start.
 */
number: number | null, };

export type View = { index: number,
/**
 * What the coach wrote about it.
 */
note: string, rule: Rule, size: number, attacker: Color, stones: Array<Stone>, last: string | null, winningLine: string[], rulings: Array<Ruling>, state: State,
/**
 * The move that is being checked or was refused, and the defence to it.
 */
tried: string[], hint: string | null,
/**
 * Whether there has been no wrong move and no hint.
 */
isClean: boolean,
/**
 * The moves so far, as a move string.
 */
moves: string, };
