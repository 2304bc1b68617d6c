/** @import { Color, Reply } from "./messages.js" */

/** What the engine has said about the position on the board. */
export class Findings {
  /** @type {Extract<Reply, {type: "lines"}> | undefined} */
  search;
  /** @type {Extract<Reply, {type: "survey"}> | undefined} */
  survey;
  /** @type {Partial<Record<Color, string[]>>} The forced win of each side, were it to move. */
  wins = {};
  /** @type {string[] | null | undefined} Null if there is no threat. */
  defences;
  /** @type {string | null | undefined} Null if no move keeps the game going. */
  balanced;
  /** @type {"defences" | "balance" | null} The question that the engine is working on. */
  asked = null;

  /** @param {Reply} reply */
  take(reply) {
    if (reply.type === "lines") this.search = reply;
    else if (reply.type === "survey") this.survey = reply;
    else if (reply.type === "proven") this.wins[reply.color] = reply.moves;
    else if (reply.type === "defences") this.defences = reply.points;
    else if (reply.type === "balanced") this.balanced = reply.at;
    else if (reply.type === "idle") this.asked = null;
  }

  /** The best line, whose score is the position's. */
  get verdict() {
    return this.search?.lines[0];
  }
}
