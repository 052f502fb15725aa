// Graphs. The spots are the edges of one that stands on the ground, and the vertices of any other.

import { el } from "../dom.js";
import { content } from "./cells.js";
import { search, spread, standing } from "./layout.js";
import { svg } from "./spots.js";

/** @typedef {import("./layout.js").Graph} Graph */
/** @typedef {import("./spots.js").Spots} Spots */
/** @typedef {{graph: Graph, cell: number}} Last The graph before the last move, and its cell. */

const VERTEX_RADIUS = 0.42;
const COLOURS = { left: "blue", right: "red", either: "green" };

/**
 * The edges that still reach the ground without the one at `cut`.
 * @param {Graph} graph
 * @param {number} cut
 */
export function survivors(graph, cut) {
  const edges = graph.edges.filter((_, at) => at !== cut);
  const { depths } = search({ ...graph, edges }, graph.ground ?? 0);
  return edges.filter(({ ends }) => depths[ends[0]] < Infinity);
}

/**
 * @param {Graph} graph
 * @param {Spots} spots
 * @param {Last} [last]
 */
export function drawGraph(graph, spots, last) {
  const { shapes, items, points } =
    graph.ground === null ? onVertices(graph, spots, last) : onEdges(graph, spots, last);
  const [left, top] = [0, 1].map((axis) => Math.min(...points.map((it) => it[axis])) - 0.8);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...points.map((it) => it[axis])) + 0.8);
  const size = [right - left, bottom - top];
  const style = `--cols: ${size[0]}; --rows: ${size[1]}; --left: ${left}; --top: ${top}`;
  const lines = svg(
    "svg",
    { viewBox: [left, top, ...size].join(" "), "aria-hidden": "true" },
    ...shapes,
  );
  return { element: el("div", { class: "cells graph", style }, lines, ...items), size };
}

/** @param {number[]} point */
function at([x, y]) {
  return `--x: ${x}; --y: ${y}`;
}

/**
 * A curve that bends to the left by `bend`, or a loop of that size.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} bend
 * @returns {number[][]}
 */
function route([x0, y0], [x1, y1], bend) {
  const [dx, dy, length] = [x1 - x0, y1 - y0, Math.hypot(x1 - x0, y1 - y0)];
  return Array.from({ length: 41 }, (_, step) => {
    const [t, arch] = [step / 40, Math.sin((Math.PI * step) / 40)];
    if (length === 0) return [x0 + 0.4 * bend * Math.sin(2 * Math.PI * t), y0 - bend * arch];
    return [x0 + dx * t + (dy / length) * bend * arch, y0 + dy * t - (dx / length) * bend * arch];
  });
}

/** A loop that points away from the middle of the drawing. @param {number[]} point */
function outward([x, y]) {
  const angle = Math.atan2(y, x);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return route([0, 0], [0, 0], 1.1).map(([a, b]) => [x - b * cos - a * sin, y - b * sin + a * cos]);
}

/**
 * @param {Graph} graph
 * @param {Spots} spots
 * @param {Last} [last]
 */
function onVertices(graph, spots, last) {
  const places = spread(graph);
  const routes = graph.edges.map(({ ends: [from, to] }) => {
    const hasTwin = graph.edges.some(({ ends }) => ends[0] === to && ends[1] === from);
    const whole =
      from === to ? outward(places[from]) : route(places[from], places[to], hasTwin ? 0.3 : 0);
    const isClear = (/** @type {number[]} */ [x, y]) =>
      [from, to].every((end) => Math.hypot(x - places[end][0], y - places[end][1]) > VERTEX_RADIUS);
    return graph.is_directed ? whole.filter(isClear) : whole;
  });
  const heads = (graph.is_directed ? routes : []).map((points) => {
    const [[x0, y0], [x, y]] = points.slice(-2);
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(y - y0, x - x0) * 180) / Math.PI})`;
    return svg("path", { class: "arrowhead", d: "M.04 0l-.3 .13v-.26z", transform });
  });
  const moved = last?.graph.vertices[last.cell]?.name;
  const items = graph.vertices.map(({ name, square }, vertex) => {
    const look = { class: `vertex${name === moved ? " last" : ""}`, style: at(places[vertex]) };
    const stone = content(square);
    if (stone) stone.textContent = name;
    return spots.draw(`cell=${vertex}`, `vertex ${name}`, look, stone || name);
  });
  const lines = routes.map((points) => svg("polyline", { class: "arc", points: points.join(" ") }));
  return { shapes: [...lines, ...heads], items, points: [...places, ...routes.flat()] };
}

/**
 * After a cut, the drawing is the one before it, with what fell left faint.
 * @param {Graph} graph
 * @param {Last} [last]
 */
function withFallen(graph, last) {
  const kept = last ? survivors(last.graph, last.cell) : [];
  const describe = (/** @type {Graph} */ of, /** @type {Graph["edges"]} */ edges) =>
    edges.map(({ ends, owner }) => [owner, ...ends.map((end) => of.vertices[end].name)]).join();
  const isSame = last && describe(last.graph, kept) === describe(graph, graph.edges);
  return isSame ? { drawn: last.graph, kept } : { drawn: graph, kept: graph.edges };
}

/**
 * @param {Graph} graph
 * @param {Spots} spots
 * @param {Last} [last]
 */
function onEdges(graph, spots, last) {
  const { drawn, kept } = withFallen(graph, last);
  const ground = drawn.ground ?? 0;
  const places = standing(drawn, ground);
  let right = Math.max(...places.map(([x]) => x));
  const routes = drawn.edges.map(({ ends }, index) => {
    let [from, to] = ends.toSorted((a, b) => a - b).map((end) => places[end]);
    if (ends.every((end) => end === ground)) from = to = [(right += 1.4), 0];
    else if (ends.includes(ground)) from = [to[0], 0];
    const isTwin = (/** @type {{ends: number[]}} */ it) =>
      `${it.ends.toSorted()}` === `${ends.toSorted()}`;
    const lane = drawn.edges.slice(0, index).filter(isTwin).length;
    if (from === to) return route(from, to, 1.1 + 0.7 * lane);
    const turn = lane + Number(from[1] === to[1] && Math.abs(from[0] - to[0]) > 2);
    return route(from, to, Math.ceil(turn / 2) * (turn % 2 ? 0.68 : -0.68));
  });
  const [shapes, items] = [/** @type {Element[]} */ ([]), /** @type {HTMLElement[]} */ ([])];
  drawn.edges.forEach((edge, index) => {
    const [owner, cell] = [edge.owner ?? "either", kept.indexOf(edge)];
    const look = `${owner}${cell < 0 ? " fallen" : ""}`;
    const line = svg("polyline", { class: `branch ${look}`, points: routes[index].join(" ") });
    shapes.push(line);
    if (cell < 0 && index !== last?.cell) return;
    const [name, colour] = [`cell=${cell}`, COLOURS[edge.owner ?? "either"]];
    const knob = { class: `knob ${cell < 0 ? "last" : owner}`, style: at(routes[index][20]) };
    const label = spots.words(name) || `${colour} edge ${cell + 1}`;
    const item = spots.draw(name, label, knob, cell < 0 ? "✂\ufe0e" : colour[0].toUpperCase());
    line.addEventListener("click", () => item.click());
    items.push(item);
  });
  const isGrown = spots.has(`joint=${ground}`);
  places[ground] = [(right += isGrown && kept.length > 0 ? 1.2 : 0), 0];
  drawn.vertices.forEach(({ name }, vertex) => {
    if (vertex === ground ? !isGrown : !kept.some(({ ends }) => ends.includes(vertex))) return;
    const label = `grow an edge from ${vertex === ground ? "the ground" : name || `joint ${vertex}`}`;
    const caption = vertex !== ground && el("small", {}, name);
    items.push(
      spots.draw(`joint=${vertex}`, label, { class: "joint", style: at(places[vertex]) }, caption),
    );
  });
  shapes.push(svg("path", { class: "ground", d: `M-.7 0H${right + 0.7}` }));
  return { shapes, items, points: [[0, 0], ...places, ...routes.flat()] };
}
