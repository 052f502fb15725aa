// The clicks that change numbers. The spot `pile2=5` leaves 5 in row 2: it is the sixth chip if
// there is one, and otherwise a number beside the row.

import { hasChips, isOnePile, rowsOf, total, without } from "./shapes.js";

/** @typedef {import("../position.js").Move} Move */
/** @typedef {import("./shapes.js").Row} Row */
/** @typedef {import("./ways.js").Clicks} Clicks */
/** @typedef {{first: string[], then: string[]}} Change What is taken is clicked first. */

/** Piles in no order give one move very many sets of clicks. So many are tried. */
const MOST_TRIES = 400;

/**
 * @param {import("../position.js").Part} part
 * @param {Move[]} moves
 * @returns {(move: Move) => Clicks[]}
 */
export function pileClicks(part, moves) {
  const rows = rowsOf(part);
  if (isOnePile(part)) {
    const pieces = (/** @type {Move} */ move) => move.leaves.map((it) => BigInt(it?.[0] ?? 0));
    const takings = new Set(moves.map((move) => rows[0].size - total(pieces(move))));
    const clicks = part.pins ? pinClicks(takings) : takingClicks;
    return (move) => breaking(rows[0], pieces(move), clicks).map((spots) => ({ spots }));
  }
  const fields = part.fields.map((field) => rows.filter((row) => row.field === field));
  const after = new Map(moves.map((move) => [move, valuesAfter(part, move)]));
  const lost = (/** @type {bigint[][]} */ values) =>
    rows.map((row) => row.size - values[row.index][0]).filter(Boolean);
  const isLevel = (/** @type {bigint[]} */ amounts) =>
    amounts.length === rows.length && amounts.every((it) => it > 0 && it === amounts[0]);
  const hasLevelRow =
    rows.every(({ field }) => field.kind === "pile") &&
    [...after.values()].map(lost).every((amounts) => amounts.length < 2 || isLevel(amounts));
  const mostChanged = fields.map((own, at) => {
    if (part.fields[at].kind !== "bag") return 0;
    const changed = [...after.values()].map((it) => shrunkPiles(own, it[at]));
    return changed.reduce((most, count) => Math.max(most, count), 0);
  });
  return (move) => {
    const values = after.get(move) ?? [];
    if (hasLevelRow && isLevel(lost(values))) return [{ spots: [`every=${lost(values)[0]}`] }];
    /** @type {Change[]} */
    let changes = [{ first: [], then: [] }];
    fields.forEach((own, at) => {
      const isBag = part.fields[at].kind === "bag";
      const options = isBag ? inBag(own, values[at], mostChanged[at]) : inOrder(own, values[at]);
      changes = changes.flatMap((a) => options.map((b) => joined([a, b]))).slice(0, MOST_TRIES);
    });
    return changes.map(({ first, then }) => ({
      spots: [...first, ...then],
      leads: first.length || undefined,
    }));
  };
}

/**
 * Each field's values. Of several pieces, the lists are joined, and a number is one that changes.
 * @param {import("../position.js").Part} part
 * @param {Move} move
 */
function valuesAfter({ fields }, move) {
  const pieces = move.lists ?? move.leaves.map((numbers) => numbers?.map((it) => [it]) ?? []);
  return fields.map(({ kind, values: [old] }, at) => {
    const all = pieces.flatMap((piece) => piece[at]);
    const isList = kind === "row" || kind === "bag";
    return (isList ? all : [all.find((it) => it !== old) ?? old]).map(BigInt);
  });
}

/**
 * @param {Change[]} changes
 * @returns {Change}
 */
function joined(changes) {
  return { first: changes.flatMap((it) => it.first), then: changes.flatMap((it) => it.then) };
}

/**
 * @param {Row} row
 * @param {bigint} size
 * @returns {Change}
 */
function becomes(row, size) {
  const spots = [`pile${row.index}=${size}`];
  return hasChips(row) && size <= row.size
    ? { first: spots, then: [] }
    : { first: [], then: spots };
}

/** @typedef {(row: Row, from: bigint, count: bigint) => string[][]} Taking Of a run of chips. */

/** A chip goes with all those after it. @type {Taking} */
function takingClicks({ index, size }, from, count) {
  if (from + count === size) return [[`pile${index}=${from}`]];
  return from > 0
    ? [[...new Set([from, from + count - 1n])].map((at) => `pile${index}=${at}`)]
    : [];
}

/**
 * Pins go by both ends of their run. Where no run is longer, two go by the link under them.
 * @param {Set<bigint>} takings
 * @returns {Taking}
 */
function pinClicks(takings) {
  const hasLinks = [...takings].every((count) => count <= 2);
  return ({ index }, from, count) => {
    const ends = [...new Set([from, from + count - 1n])].map((at) => `pile${index}=${at}`);
    if (count !== 2n || !hasLinks) return [ends];
    return [[`link${index}=${from}`], ...(takings.has(1n) ? [] : [ends])];
  };
}

/**
 * The clicks that leave `pieces` of one pile: on what goes after the first, and in later gaps.
 * @param {Row} row
 * @param {bigint[]} pieces
 * @param {Taking} taking
 * @returns {string[][]}
 */
function breaking(row, pieces, taking) {
  const [kept, left] = [pieces.filter(Boolean), total(pieces)];
  const taken = row.size - left;
  if (taken < 0) return [[`pile${row.index}=${left}`]];
  if (kept.length < 2) {
    return taken > 0 ? [...new Set([left, 0n])].flatMap((from) => taking(row, from, taken)) : [];
  }
  const ends = kept.slice(0, -1).map((_, at) => total(kept.slice(0, at + 1)) + taken);
  const gaps = ends.map((end) => `gap${row.index}=${end}`);
  if (taken === 0n) return [gaps];
  return taking(row, kept[0], taken).map((spots) => [...spots, ...gaps.slice(1)]);
}

/**
 * @param {Row[]} gone
 * @param {bigint[]} come
 * @returns {Change[]}
 */
function replacing(gone, come) {
  const before = total(gone.map((row) => row.size));
  if (gone.length === 1 && come.filter(Boolean).length > 1 && total(come) <= before) {
    const orders = gone[0].field.kind === "bag" ? [come, come.toReversed()] : [come];
    const all = orders.flatMap((pieces) => breaking(gone[0], pieces, takingClicks));
    return all.map((first) => ({ first, then: [] }));
  }
  const isMerge = gone.length > 1 && come.length === 1 && come[0] === before;
  const sizes = padded(isMerge ? [] : come, gone.length);
  const extra = { first: [], then: sizes.slice(gone.length).map((size) => `new=${size}`) };
  const changed = gone.flatMap((row, at) =>
    sizes[at] === row.size && row.size > 0 ? [] : [becomes(row, sizes[at])],
  );
  return [joined([...changed, extra])];
}

/**
 * @param {bigint[]} sizes
 * @param {number} length
 * @returns {bigint[]}
 */
function padded(sizes, length) {
  return [...Array(Math.max(length - sizes.length, 0)).fill(0n), ...sizes];
}

/**
 * @param {Row[]} rows
 * @param {bigint[]} sizes
 * @returns {Change[]}
 */
function inOrder(rows, sizes) {
  if (rows.length === sizes.length) {
    return [
      joined(rows.flatMap((it, at) => (it.size === sizes[at] ? [] : becomes(it, sizes[at])))),
    ];
  }
  const shared = Math.min(rows.length, sizes.length);
  let [start, end] = [0, 0];
  while (start < shared && rows[start].size === sizes[start]) start += 1;
  while (end < shared && rows.at(-1 - end)?.size === sizes.at(-1 - end)) end += 1;
  // Among equal neighbours, any may be the one that goes.
  const changes = [];
  for (let from = start; from >= Math.min(start, shared - end); from -= 1) {
    const kept = Math.min(end, shared - from);
    const [gone, come] = [
      rows.slice(from, rows.length - kept),
      sizes.slice(from, sizes.length - kept),
    ];
    changes.push(...replacing(gone, come));
  }
  return changes;
}

/**
 * @param {Row[]} rows
 * @param {bigint[]} sizes
 */
function difference(rows, sizes) {
  const old = rows.map((row) => row.size);
  const all = sizes.map((size) => ({ size }));
  return { gone: without(rows, sizes), come: without(all, old).map((it) => it.size) };
}

/**
 * How many piles change, if `sizes` can be left by only taking chips.
 * @param {Row[]} rows
 * @param {bigint[]} sizes
 */
function shrunkPiles(rows, sizes) {
  const { gone, come } = difference(rows, sizes);
  return padded(come, gone.length).every((size, at) => size < gone[at]?.size) ? gone.length : 0;
}

/**
 * @param {Row[]} rows They rise, and so do `sizes`.
 * @param {bigint[]} sizes
 * @param {number} mostChanged The most piles that any move takes from.
 * @returns {Change[]}
 */
function inBag(rows, sizes, mostChanged) {
  const { gone, come } = difference(rows, sizes);
  /** @type {Row[][]} */
  let choices = [[]];
  for (const { size } of gone) {
    const equals = rows.filter((row) => row.size === size);
    const longer = choices.flatMap((chosen) =>
      equals.filter((it) => it.index > (chosen.at(-1)?.index ?? -1)).map((it) => [...chosen, it]),
    );
    choices = longer.slice(0, MOST_TRIES);
  }
  const changes = choices.flatMap((chosen) => replacing(chosen, come));
  if (mostChanged < 2 || shrunkPiles(rows, sizes) === 0) return changes;
  let tries = MOST_TRIES;
  /** Other piles may be the ones that shrink. @type {(left: bigint[], made: Change[]) => void} */
  const assign = (left, made) => {
    const row = rows[left.length - 1];
    if (made.length > mostChanged || (tries -= 1) < 0) return;
    if (!row) return void changes.push(joined(made));
    if (left[left.length - 1] > row.size) return;
    for (const size of new Set(left)) {
      const rest = left.toSpliced(left.indexOf(size), 1);
      assign(rest, size === row.size ? made : [...made, becomes(row, size)]);
    }
  };
  assign(padded(sizes, rows.length), []);
  return changes;
}
