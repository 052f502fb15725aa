// How clicks change each kind of part while a position is set up. The part is changed in place.

import { readPosition } from "../position.js";
import { survivors } from "./graph.js";
import { cakeOf, gridOf, hasChips, letterOf, rowsOf } from "./shapes.js";

/** @typedef {import("../position.js").Part} Part */
/** @typedef {import("../game.js").Entry} Entry */
/** @typedef {import("./layout.js").Graph} Graph */
/** @typedef {Record<string, false | (() => unknown)>} Tools By label; false if it cannot be used. */
/**
 * @typedef {object} Draft
 * @property {string} instruction
 * @property {() => string[]} spots
 * @property {() => string[]} [held]
 * @property {(place: string, value: string) => void} click
 * @property {() => Tools} tools
 * @property {() => string} text Its arguments.
 */

/**
 * None for a part of another game, which stays as it was typed.
 * @param {Part} part
 * @param {Entry} entry
 * @returns {Draft | undefined}
 */
export function draftOf(part, entry) {
  const [grid, graph] = [gridOf(part), part.picture?.kind === "graph" && part.picture.of];
  if (!part.text.startsWith(`${entry.name}(`)) return undefined;
  if (grid) return grid.squares[0] === "poison" ? bar(part.picture?.of) : cells(part, entry);
  if (graph) return graph.ground === null ? network(graph) : bush(graph);
  return part.fields.length > 0 ? numbers(part) : undefined;
}

/** @param {number} length */
function upTo(length) {
  return [...Array(length).keys()];
}

/**
 * @param {number[]} sides The rows, and the columns.
 * @param {(rows: number, cols: number) => unknown} resize
 * @returns {Tools}
 */
function resizing([rows, cols], resize, isStrip = false) {
  return {
    ...(!isStrip && {
      "Add a row": () => resize(rows + 1, cols),
      "Remove a row": rows > 1 && (() => resize(rows - 1, cols)),
    }),
    [isStrip ? "Add a cell" : "Add a column"]: () => resize(rows, cols + 1),
    [isStrip ? "Remove a cell" : "Remove a column"]: cols > 1 && (() => resize(rows, cols - 1)),
  };
}

/**
 * @param {Part} part
 * @returns {Draft}
 */
function numbers(part) {
  const lists = part.fields.filter(({ kind }) => kind === "row" || kind === "bag");
  const listTools = lists.flatMap(({ name, values }) => {
    const of = lists.length > 1 ? ` (${name})` : "";
    return [
      [`Add a pile${of}`, () => values.push("3")],
      [`Remove a pile${of}`, () => values.pop()],
    ];
  });
  const sizes = (/** @type {import("./shapes.js").Row} */ row) => [
    ...(hasChips(row) ? upTo(Number(row.size)) : row.size > 0 ? [row.size - 1n] : []),
    ...(hasChips(row) ? [1n, 2n, 3n] : [1n]).map((more) => row.size + more),
  ];
  return {
    instruction: cakeOf(part)
      ? ""
      : "Click a chip to remove it and those after it, or a number to add more.",
    spots: () =>
      cakeOf(part)
        ? []
        : rowsOf(part).flatMap((row) => sizes(row).map((it) => `pile${row.index}=${it}`)),
    click(place, value) {
      const rows = rowsOf(part);
      const { field, index } = rows[Number(place.slice("pile".length))];
      field.values[index - rows.findIndex((row) => row.field === field)] = value;
    },
    tools() {
      const cake = cakeOf(part);
      if (!cake) return Object.fromEntries(listTools);
      return resizing([cake.rows, cake.cols], (...sides) =>
        sides.forEach((side, at) => (part.fields[at ^ cake.rowsAt].values = [String(side)])),
      );
    },
    text: () =>
      part.fields.map((it) => (lists.includes(it) ? `[${it.values}]` : it.values[0])).join(", "),
  };
}

/**
 * @param {Part} part
 * @param {Entry} entry
 * @returns {Draft}
 */
function cells(part, { takes, shape, impartial }) {
  const grid = part.picture?.of;
  const listed = [...takes.matchAll(/`(.)`/gu)].map(([, letter]) => letter);
  const letters = listed.length > 0 ? listed : [...(impartial ? ".X" : ".XO")];
  const isStrip = shape === "word" || takes.includes("strip");
  const seen = new Map(grid.squares.map((/** @type {any} */ it) => [letterOf(it), it]));
  const square = (/** @type {string} */ letter) => {
    const owner = { X: "left", O: "right" }[letter];
    const piece =
      owner && !shape ? { stone: owner } : { piece: [letter, impartial ? null : owner] };
    return seen.get(letter) ?? { ".": "empty", "#": "blocked" }[letter] ?? piece;
  };
  const sides = () => [grid.squares.length / grid.cols, grid.cols];
  const spelt = (/** @type {any[]} */ squares) => squares.map(letterOf).join("");
  const startOf = async (/** @type {number[]} */ size) => {
    const start = await readPosition(isStrip ? `${size[1]}` : size.join("x")).catch(
      () => undefined,
    );
    return start?.parts?.[0].picture?.of.squares;
  };
  /** A board that is the game's start becomes the start of the new size. */
  const resize = async (/** @type {number} */ rows, /** @type {number} */ cols) => {
    const isStart = spelt((await startOf(sides())) ?? []) === spelt(grid.squares);
    const kept = upTo(rows * cols).map((at) => {
      const old =
        at % cols < grid.cols && grid.squares[Math.floor(at / cols) * grid.cols + (at % cols)];
      return old || square(letters[0]);
    });
    Object.assign(grid, { squares: (isStart && (await startOf([rows, cols]))) || kept, cols });
  };
  return {
    instruction: "Click a cell to change what is on it.",
    spots: () => upTo(grid.squares.length).map((at) => `cell=${at}`),
    click(_, at) {
      const next = (letters.indexOf(letterOf(grid.squares[at])) + 1) % letters.length;
      grid.squares[at] = square(letters[next]);
    },
    tools: () => resizing(sides(), resize, isStrip),
    text() {
      const rows = upTo(sides()[0]).map((row) =>
        grid.squares.slice(row * grid.cols, (row + 1) * grid.cols),
      );
      return `"${rows.map(spelt).join("|")}"`;
    },
  };
}

/**
 * @param {{cols: number, squares: string[]}} grid
 * @returns {Draft}
 */
function bar(grid) {
  const lengths = () =>
    upTo(grid.squares.length / grid.cols).map(
      (row) =>
        grid.squares.slice(row * grid.cols, (row + 1) * grid.cols).filter((it) => it !== "gone")
          .length,
    );
  const set = (/** @type {number[]} */ rows, cols = grid.cols) => {
    grid.squares = rows.flatMap((length) =>
      upTo(cols).map((col) => (col < length ? "cake" : "gone")),
    );
    Object.assign(grid, { cols }).squares[0] = "poison";
  };
  const resize = (/** @type {number} */ rows, /** @type {number} */ cols) => {
    const old = lengths().map((length) => (length === grid.cols ? cols : length));
    set(
      upTo(rows).map((row) => old[row] ?? old[row - 1]),
      cols,
    );
  };
  return {
    instruction: "Click a square to eat it, or a space to fill it.",
    spots: () =>
      upTo(grid.squares.length)
        .slice(1)
        .map((at) => `cell=${at}`),
    click(_, value) {
      const [row, col] = [Math.floor(Number(value) / grid.cols), Number(value) % grid.cols];
      const isEaten = grid.squares[Number(value)] === "gone";
      const filled = lengths().map((length, at) =>
        at <= row ? Math.max(length, col + 1) : length,
      );
      set(
        isEaten
          ? filled
          : lengths().map((length, at) => (at >= row ? Math.min(length, col) : length)),
      );
    },
    tools: () => resizing([lengths().length, grid.cols], resize),
    text: () => `[${lengths().filter(Boolean)}]`,
  };
}

/** @param {Graph} graph */
function addVertex({ vertices }) {
  const names = [..."abcdefghijklmnpqrstuvwyz", ...upTo(vertices.length).map((at) => `v${at + 1}`)];
  const name = names.find((it) => vertices.every((vertex) => vertex.name !== it)) ?? "";
  return vertices.push({ name, square: "empty" }) - 1;
}

/**
 * @param {Graph} graph
 * @returns {Draft}
 */
function network(graph) {
  const { vertices, is_directed: isDirected } = graph;
  /** @type {number | undefined} */
  let held;
  const change = (/** @type {number} */ at) => {
    if (isDirected) for (const vertex of vertices) vertex.square = "empty";
    const { square } = vertices[at];
    const next = square.stone === "right" ? "empty" : { stone: square.stone ? "right" : "left" };
    vertices[at].square = isDirected ? { piece: ["T", null] } : next;
  };
  const join = (/** @type {number[]} */ ends) => {
    const same = [`${ends}`, isDirected ? "" : `${ends.toReversed()}`];
    const others = graph.edges.filter((edge) => !same.includes(`${edge.ends}`));
    graph.edges = others.length < graph.edges.length ? others : [...others, { ends, owner: null }];
  };
  const remove = () => {
    held = void vertices.pop();
    graph.edges = graph.edges.filter(({ ends }) => !ends.includes(vertices.length));
    if (isDirected && vertices.every(({ square }) => square === "empty")) change(0);
  };
  return {
    instruction: `Click two vertices to join or part them, or one twice to ${isDirected ? "put the token there" : "colour it"}.`,
    spots: () => vertices.map((_, at) => `cell=${at}`),
    held: () => (held === undefined ? [] : [`cell=${held}`]),
    click(_, value) {
      if (held === Number(value)) change(held);
      else if (held !== undefined) join([held, Number(value)]);
      held = held === undefined ? Number(value) : undefined;
    },
    tools: () => ({
      "Add a vertex": () => addVertex(graph),
      "Remove a vertex": vertices.length > 1 && remove,
    }),
    text() {
      const named = vertices.map(({ name, square }) =>
        square.stone ? `${name}=${letterOf(square)}` : name,
      );
      const edges = graph.edges.map(({ ends }) =>
        ends.map((it) => vertices[it].name).join(isDirected ? ">" : "-"),
      );
      const token = isDirected ? `, at="${vertices.find(({ square }) => square.piece)?.name}"` : "";
      return `"${[...named, ...edges].join(", ")}"${token}`;
    },
  };
}

/**
 * @param {Graph} graph
 * @returns {Draft}
 */
function bush(graph) {
  const ground = graph.ground ?? 0;
  const name = (/** @type {number} */ at) =>
    at === ground ? "ground" : graph.vertices[at].name || `j${at}`;
  return {
    instruction: "Click an edge to change its colour or remove it, or a joint to grow an edge.",
    spots: () => [
      ...graph.edges.map((_, at) => `cell=${at}`),
      ...graph.vertices.map((_, at) => `joint=${at}`),
    ],
    click(place, value) {
      const edge = graph.edges[Number(value)];
      if (place === "joint")
        graph.edges.push({ ends: [Number(value), addVertex(graph)], owner: "left" });
      else if (edge.owner) edge.owner = edge.owner === "left" ? "right" : null;
      else graph.edges = survivors(graph, Number(value));
    },
    tools: () => ({}),
    text() {
      const colours = { left: "blue", right: "red", either: "green" };
      return `"${graph.edges.map(({ ends, owner }) => ends.map(name).join(` -${colours[owner ?? "either"]}- `)).join(", ")}"`;
    },
  };
}
