// Generated from crates/app by `scripts/web types`. Do not edit.

export type Action = { type: 'move', from: Cell, to: Cell } | { type: 'attack', from: Cell, target: Cell } | { type: 'end-turn' };

/**
 * The solver's word on the latest view. Rounds count from the one being played.
 */
export type Analysis = { result: 'win' | 'loss' | 'unknown', rounds: number | null, at_least: number | null, actions: Array<Action>,
/**
 * Whether the search has ended.
 */
done: boolean, };

export type Cell = [number, number];

export type Field = {
/**
 * For each cell, row by row.
 */
terrain: Array<'plain' | 'mountain' | 'ocean' | 'swamp'>, aura: Array<number>, units: Array<Unit>, };

export type Happening = { type: 'moved', unit: number, path: Cell[] } | { type: 'levelled', at: Cell } | { type: 'attacked', unit: number, at: Cell, target: Cell } | { type: 'hit' | 'healed', unit: number, at: Cell, amount: number, cause: string } | { type: 'pushed', unit: number, at: Cell, to: Cell } | { type: 'blocked', unit: number, at: Cell, by: Cell | null } | { type: 'drowned' | 'disarmed' | 'died', unit: number, at: Cell };

export type Lesson = { id: string, map: string, rounds: number, difficulty: 'beginner' | 'easy' | 'medium' | 'hard' | 'expert', needs: string[], field: Field, };

export type Reply = { "type": "view" } & View | { "type": "preview", action: Action, events: Array<Happening>, reply: Array<Happening>, } | { "type": "analysis" } & Analysis | { "type": "campaign", lessons: Array<Lesson>, } | { "type": "generated", map: string | null, rounds: number, };

export type Request = { "type": "open", start: string, rules: string | null, actions: Array<Action>, } | { "type": "play", action: Action, } | { "type": "preview", action: Action, } | { "type": "undo" } | { "type": "restart" } | { "type": "paint", at: Cell, letter: string, } | { "type": "campaign" } | { "type": "generate", difficulty: string, seed: number, };

export type Unit = { id: number, kind: 'soldier' | 'tank' | 'fighter' | 'bee' | 'hydralisk', friend: boolean, flies: boolean, at: Cell, hp: number, attack: number, range: number, disarmed: boolean, destinations: Array<Cell>, targets: Array<Cell>, };

export type View = { field: Field, round: number, outcome: 'won' | 'failed' | null,
/**
 * What led here from the view before, to be animated.
 */
events: Array<Happening>,
/**
 * What would happen if the turn ended now.
 */
reply: Array<Happening>,
/**
 * Every action since the start.
 */
actions: Array<Action>,
/**
 * The start's map as text, and this position as JSON.
 */
map: string, saved: string,
/**
 * The rule set's name, unless it is one of the user's own.
 */
rules: string | null, };
