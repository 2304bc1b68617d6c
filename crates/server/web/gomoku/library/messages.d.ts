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

/**
 * Empty texts match every game.
 */
export type Filter = { player: string, since: string, until: string, result: GameResult | null, position: Position | null, };

export type Game = { id: number, black: string, white: string, event: string,
/**
 * `2018-04-15`, `2018-04`, `2018` or empty.
 */
date: string, result: GameResult, rule: Rule, size: number, moves: number, variationMoves: number,
/**
 * The node that has the position which was searched for.
 */
node: number | null, stones: Array<Stone>, };

export type GameResult = 'black' | 'white' | 'draw' | 'unfinished';

export type Position = { rule?: string, size: number, black: string[], white: string[], to_move?: string };

export type Reply = { "type": "found", total: number, page: number, pages: number, games: Array<Game>, } | { "type": "reading", games: number, } | { "type": "imported" } & Report | { "type": "deleted" } | { "type": "exported", games: number, skipped: number, dropped: Array<string>, } | { "type": "unavailable", cause: string, };

/**
 * What became of one file.
 */
export type Report = { name: string, added: number, duplicates: number, bad: number,
/**
 * The first few faults and the warnings, each with its place and cause.
 */
problems: Array<string>, };

export type Request = { "type": "search", filter: Filter, page: number, } | { "type": "import" } & Chunk | { "type": "delete", id: number, } | { "type": "export", filter: Filter, format: string, };

export type Rule = 'freestyle' | 'standard' | 'caro' | 'renju';

export type Stone = { at: string, color: Color,
/**
 * The move that placed it, unless it was there from the start.
 */
number: number | null, };
