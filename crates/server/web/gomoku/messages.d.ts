// Generated from crates/app by `scripts/web types`. Do not edit.

/**
 * What the visitor may do now.
 */
export type Can = { play: boolean, pass: boolean, hint: boolean, undo: boolean, redo: boolean,
/**
 * Who would lose by resigning.
 */
resign: Color | null, };

export type Color = 'black' | 'white';

export type Ending = 'five' | 'forbidden-move' | 'resignation' | 'time' | 'agreement' | 'full-board' | 'passes';

export type Foul = 'overline' | 'double-four' | 'double-three';

/**
 * The page shows its parts one after another.
 */
export type Hint = { warning: Warning, area: string[],
/**
 * None for a pass.
 */
at: string | null, };

export type Line = { shape: Shape, stones: string[], completions: string[],
/**
 * Why a false three is false.
 */
obstacles: Array<Obstacle>, };

/**
 * A point where a three can't become a straight four: it is forbidden, or else makes a five.
 */
export type Obstacle = { at: string, foul: Foul | null, };

/**
 * Where a game's opening stands.
 */
export type Opening = { rule: OpeningRule,
/**
 * What it waits for, until it is over.
 */
step: Step | null,
/**
 * The colour that the player who is to move or decide holds.
 */
actor: Color,
/**
 * The colour that the player who opened holds now.
 */
opener: Color, playable: string[], offers: string[], fifths: number | null,
/**
 * The colour that the last decision took, if nothing has happened since.
 */
choice: Color | null,
/**
 * One of the 26 standard openings, such as `D4` and Kagetsu.
 */
code: string | null, name: string | null, };

export type OpeningRule = 'free' | 'swap-first' | 'swap2' | 'rif' | 'yamaguchi' | 'soosyrv-8' | 'taraguchi-10';

export type Outcome = { winner: Color | null, ending: Ending, };

export type Played = { color: Color,
/**
 * None for a pass.
 */
at: string | null,
/**
 * Black's expected score, from 0 to 1.
 */
evaluation: number | null, };

export type Reply = { "type": "view" } & View | { "type": "thought" } & Thought | { "type": "hint" } & Hint | { "type": "refused" } & Ruling | { "type": "failed", cause: string, };

export type Request = { "type": "new", rule: Rule, size: number, opening: OpeningRule, seats: Seats, terms: Terms, } | { "type": "restore", saved: string, seats: Seats, paused: boolean, terms: Terms, spent: Spent | null, } | { "type": "load", saved: string, } | { "type": "play", at: string, } | { "type": "pass" } | { "type": "decide", decision: string, } | { "type": "hint" } | { "type": "undo" } | { "type": "redo" } | { "type": "resign" } | { "type": "seat", seats: Seats, } | { "type": "refuse-fouls", refuse: boolean, } | { "type": "pause", paused: boolean, } | { "type": "hurry" };

export type Rule = 'freestyle' | 'standard' | 'caro' | 'renju';

/**
 * Whether black may play a point, and the lines that decide it.
 */
export type Ruling = { at: string, foul: Foul | null, lines: Array<Line>, };

/**
 * The engine's level for each colour, counted from one, or none for a person.
 */
export type Seats = { black: number | null, white: number | null, };

export type Shape = 'five' | 'overline' | 'four' | 'three' | 'false-three';

/**
 * The undos used, and what the clocks showed when the view was made.
 */
export type Spent = { undos: number, blackMs: number, whiteMs: number, };

export type Step = { "kind": "place", within: number | null, } | { "kind": "choose", orMore: boolean, } | { "kind": "declare", most: number, } | { "kind": "offer", left: number, } | { "kind": "select" };

export type Stone = { at: string, color: Color,
/**
 * The move that placed it, unless it was there from the start.
 */
number: number | null, };

/**
 * What a game is played on, beside its rules.
 */
export type Terms = { clock: TimeControl | null, undoLimit: number | null,
/**
 * Whether the engine takes one to three seconds a move, as a person would.
 */
delay: boolean,
/**
 * Whether the top level is the tree search.
 */
tree: boolean, };

/**
 * How far the engine has looked.
 */
export type Thought = { depth: number, nodes: number,
/**
 * Black's expected score, from 0 to 1.
 */
evaluation: number, };

/**
 * How much time each player has.
 */
export type TimeControl = { "kind": "game", ms: number, incrementMs: number, } | { "kind": "move", ms: number, };

/**
 * Everything that the page shows.
 */
export type View = { rule: Rule, size: number, stones: Array<Stone>, toMove: Color, moves: Array<Played>, undone: Array<Played>, outcome: Outcome | null, winningLine: string[], losingFoul: Ruling | null,
/**
 * The forbidden points, and the legal ones that look like a double-three.
 */
rulings: Array<Ruling>, voidRows: Array<VoidRow>, refusesFouls: boolean, opening: Opening, seats: Seats, terms: Terms, spent: Spent,
/**
 * Whether the actor's clock runs.
 */
ticking: boolean, undosLeft: number | null,
/**
 * The number of the engine's levels.
 */
levels: number, thinking: boolean, paused: boolean,
/**
 * The search behind the last move, if the engine has just made it.
 */
thought: Thought | null, can: Can,
/**
 * The game as versioned JSON.
 */
saved: string, };

/**
 * Five or more in a row that don't win: too many, or closed at both ends.
 */
export type VoidRow = { stones: string[],
/**
 * The two stones that close it, or none if it is too long.
 */
closedBy: string[], };

export type Warning = "win" | "danger" | "lost" | "calm";
