// Positions and their moves, as the engine lists them.

import { Refusal } from "./engine.js";
import { askAbout } from "./game.js";
import { entryHere } from "./parts/variation.js";
import { state } from "./state.js";

/** @type {Record<string, string>} */
const SIGNS = { "<=": "≤", ">=": "≥", "==": "=", "!=": "≠" };

/** @typedef {import("./game.js").Player} Player */
/** @typedef {"win" | "draw" | "loss"} Verdict */
/**
 * @typedef {object} Move
 * @property {string} move In words.
 * @property {string} to
 * @property {number} part
 * @property {number[]} cells
 * @property {(string[] | null)[]} leaves The numbers of each piece that it leaves of its part.
 * @property {string[][][]} [lists] Or the values of each piece's fields, if there are lists.
 */
/** @typedef {{kind: string, of: any}} Picture */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"pile" | "number" | "height" | "width" | "row" | "bag"} kind
 * @property {string[]} values
 */
/**
 * @typedef {object} Part One term of a sum. It has fields or a picture, or else only its text.
 * @property {string} text
 * @property {Field[]} fields
 * @property {Picture | null} picture
 * @property {boolean} negated
 * @property {boolean} like_previous Whether the part before has numbers of the same game.
 * @property {boolean} pins Whether it is a pile whose moves may take from the middle.
 */
/**
 * @typedef {object} Known What was settled in the time, for the player to move.
 * @property {Verdict | null} verdict
 * @property {string | null} theorem
 * @property {(Verdict | null)[]} moves
 * @property {number | null} best
 */
/**
 * @typedef {object} Listing A position, as the `moves` command gives it.
 * @property {string} position
 * @property {string} words As people say it.
 * @property {string} typed The shortest text that `readPosition` takes for it.
 * @property {boolean} impartial
 * @property {boolean} complete
 * @property {Part[] | null} parts None if they are too many to draw.
 * @property {(string[] | null)[]} numbers
 * @property {Move[]} left
 * @property {Move[]} right
 * @property {boolean} may_draw
 * @property {boolean} endless
 * @property {string} goal
 * @property {Record<Player, Player | null>} winner_if_stuck Nobody, in a draw.
 * @property {Record<Player, string | null>} ending How a rule of the game's own has ended it.
 * @property {number[][]} lines The cells of each line or chain that has ended it.
 * @property {Player} [to_move] If the position itself shows whose turn it is.
 * @property {Known} [known]
 */

/**
 * With the first few hundred moves of each player.
 * @param {string} position
 * @returns {Promise<Listing>}
 */
export async function listing(position) {
  return (await askAbout("moves", position)).json;
}

/**
 * With all the moves of one player, or with none.
 * @param {string} position
 * @param {Player} [first]
 * @param {{typed?: string, judge?: "best" | "all"}} [table] Only the move that was typed; or verdicts.
 * @param {number} [seconds]
 * @returns {Promise<Listing>}
 */
export async function turnAt(position, first, table = {}, seconds = undefined) {
  return (await askAbout("moves", position, { first, table }, seconds)).json;
}

/**
 * What a student typed, as a position of the current game. A refusal's place is in `text`.
 * @param {string} text
 * @returns {Promise<Listing>}
 */
export async function readPosition(text) {
  try {
    return (await askAbout("moves", text, { game: state.game })).json;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { name, title } = await entryHere();
    const { message, help = "" } = error.fault;
    const named = new RegExp(`\`?(?<![\\w-])${name}\`?(?= (takes|has) )`);
    throw new Refusal({
      ...error.fault,
      message: message.replace(named, title),
      // The engine's examples are in full notation.
      help: /\w\(/.test(help) ? "" : help.replace(/[<>=!]=/g, (sign) => SIGNS[sign]),
    });
  }
}
