// What the parts of a position are drawn as: rows of chips, cakes or grids.

/** @typedef {import("../position.js").Part} Part */
/** @typedef {{rows: number, cols: number, rowsAt: number}} Cake `rowsAt` is the rows' field. */
/** @typedef {{rows: number, cols: number, squares: any[], isHex: boolean}} Grid */
/**
 * @typedef {object} Row One number of a part.
 * @property {number} index Among the part's rows.
 * @property {bigint} size
 * @property {import("../position.js").Field} field
 */

/** A larger pile, or a longer cake, is shown as its number. */
export const MOST_CHIPS = 1000;
const LONGEST_SIDE = 60;

/**
 * @param {import("../position.js").Listing} listing
 * @returns {Part[]}
 */
export function partsOf({ parts, words }) {
  const plain = { fields: [], picture: null, negated: false, like_previous: false, pins: false };
  return parts?.length ? parts : [{ ...plain, text: words }];
}

/**
 * @param {Part} part
 * @returns {Cake | undefined}
 */
export function cakeOf({ fields }) {
  const rowsAt = fields.findIndex(({ kind }) => kind === "height");
  if (rowsAt < 0) return undefined;
  const [rows, cols] = [rowsAt, 1 - rowsAt].map((at) => Number(fields[at].values[0]));
  const isDrawn = Math.min(rows, cols) > 0 && Math.max(rows, cols) <= LONGEST_SIDE;
  return isDrawn ? { rows, cols, rowsAt } : undefined;
}

/**
 * @param {Part} part
 * @returns {Grid | undefined}
 */
export function gridOf({ picture }) {
  if (picture?.kind !== "grid" && picture?.kind !== "hex") return undefined;
  const { cols, squares } = picture.of;
  return { rows: squares.length / cols, cols, squares, isHex: picture.kind === "hex" };
}

/**
 * @param {Part} part
 * @returns {Row[]}
 */
export function rowsOf({ fields }) {
  const rows = fields.flatMap((field) => field.values.map((it) => ({ size: BigInt(it), field })));
  return rows.map((row, index) => ({ ...row, index }));
}

/** @param {Row} row */
export function hasChips({ size, field }) {
  return ["pile", "row", "bag"].includes(field.kind) && size <= MOST_CHIPS;
}

/** @param {Part} part */
export function isOnePile({ fields }) {
  return fields.length === 1 && fields[0].kind === "pile";
}

/** The letter that a square is typed as. @param {any} square */
export function letterOf(square) {
  const stone = square.stone && (square.stone === "left" ? "X" : "O");
  return stone ?? square.piece?.[0] ?? (square === "blocked" ? "#" : ".");
}

/**
 * `all`, less one member of the same size for each of `sizes`.
 * @template {{size: bigint}} T
 * @param {T[]} all
 * @param {bigint[]} sizes
 */
export function without(all, sizes) {
  const rest = [...all];
  for (const size of sizes) {
    const at = rest.findIndex((it) => it.size === size);
    if (at >= 0) rest.splice(at, 1);
  }
  return rest;
}

/** @param {bigint[]} sizes */
export function total(sizes) {
  return sizes.reduce((sum, size) => sum + size, 0n);
}
