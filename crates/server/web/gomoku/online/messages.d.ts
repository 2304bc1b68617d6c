// Generated from crates/app by `scripts/web types`. Do not edit.

/**
 * Something that a player said to the other.
 */
export type ChatLine = { by: Seat, text: string, };

/**
 * The kinds of [`Fault`].
 */
export type Code = "malformed" | "no-game" | "not-seated" | "not-your-turn" | "stale" | "illegal" | "limit" | "storage" | "other";

export type Color = 'black' | 'white';

/**
 * Why a request was refused. It has changed nothing.
 */
export type Fault = {
/**
 * For programs.
 */
code: Code,
/**
 * For people, in English.
 */
message: string, };

/**
 * All of a game, as one client may see it.
 */
export type GameState = { game: string, terms: Terms, you: Seat | null, first: Player | null, second: Player | null, seq: number, moves: string[], decisions: string[], turn: Seat | null, choices: string[] | null, ticking: boolean, offer: Offer | null, declined: Offer | null, claimInMs: number | null, result: Verdict | null, rematch: string | null, spectators: number, chat: Array<ChatLine>, view: import('../messages.js').View,
/**
 * A finished game's record, which comes with the view.
 */
sgf?: string, };

/**
 * A game in the lobby.
 */
export type Listing = { game: string, terms: Terms, you: Seat | null, first: string | null, second: string | null, turn: Seat | null, result: Verdict | null, };

/**
 * The games that a client may want to open, the newest first.
 */
export type Lobby = {
/**
 * Listed challenges whose makers are connected.
 */
open: Array<Listing>,
/**
 * Listed games in play.
 */
running: Array<Listing>,
/**
 * The client's own games, finished ones too.
 */
mine: Array<Listing>, };

/**
 * An offer and its maker.
 */
export type Offer = { kind: OfferKind, by: Seat, };

/**
 * What needs the opponent's consent.
 */
export type OfferKind = "undo" | "draw" | "rematch";

export type OpeningRule = 'free' | 'swap-first' | 'swap2' | 'rif' | 'yamaguchi' | 'soosyrv-8' | 'taraguchi-10';

/**
 * Who sits in a seat.
 */
export type Player = { name: string, color: Color, clockMs: number | null, present: boolean, };

/**
 * What ended a game.
 */
export type Reason = "five" | "full-board" | "passes" | "resignation" | "time" | "agreement" | "abandoned" | "cancelled" | "expired" | "other";

/**
 * What the server sends.
 */
export type Reply = { "type": "welcome",
/**
 * A new token, for a client that brought none.
 */
token: string | null, } | { "type": "pong" } | { "type": "lobby" } & Lobby | { "type": "game" } & GameState | { "type": "error" } & Fault;

/**
 * What a client sends. Those from `play` on are about the game that the connection follows.
 */
export type Request = { "type": "hello", token?: string,
/**
 * Asks for what the browser app draws, which is not part of the public protocol.
 */
view: boolean, } | { "type": "ping" } | { "type": "lobby" } | { "type": "create", name: string, terms: Terms,
/**
 * Drawn by lot if absent.
 */
seat: Seat | null, listed: boolean, } | { "type": "watch", game: string, } | { "type": "join", game: string, name: string, } | { "type": "play", seq: number, move: string, } | { "type": "offer", seq: number, kind: OfferKind, } | { "type": "accept", seq: number, kind: OfferKind, } | { "type": "decline" } | { "type": "resign" } | { "type": "claim" } | { "type": "chat", text: string, };

export type Rule = 'freestyle' | 'standard' | 'caro' | 'renju';

export type Seat = 'first' | 'second';

/**
 * What a game is played on.
 */
export type Terms = { rule: Rule, size: number, opening: OpeningRule, clock: TimeControl | null, };

/**
 * How much time each player has.
 */
export type TimeControl = { "kind": "game", ms: number, incrementMs: number, } | { "kind": "move", ms: number, };

/**
 * How a game ended.
 */
export type Verdict = { winner: Seat | null, reason: Reason, };
