// Where a graph's vertices are drawn, in units of a cell.

/**
 * @typedef {object} Graph
 * @property {{name: string, square: any}[]} vertices
 * @property {{ends: number[], owner: import("../game.js").Player | null}[]} edges
 * @property {number | null} ground
 * @property {boolean} [is_directed]
 */

const SPACING = 1.6;
const ROUNDS = 120;

/**
 * How many edges lie between `from` and each vertex, and the vertex that it is reached from.
 * @param {Graph} graph
 * @param {number} from
 */
export function search({ vertices, edges }, from) {
  const [depths, parents] = [vertices.map(() => Infinity), vertices.map(() => -1)];
  const queue = [from];
  depths[from] = 0;
  for (const vertex of queue) {
    for (const { ends } of edges) {
      const next = ends[0] + ends[1] - vertex;
      if (!ends.includes(vertex) || depths[next] < Infinity) continue;
      [depths[next], parents[next]] = [depths[vertex] + 1, vertex];
      queue.push(next);
    }
  }
  return { depths, parents };
}

/**
 * A tree that grows upward, with each joint under the middle of its branches.
 * @param {Graph} graph
 * @param {number} ground
 */
export function standing(graph, ground) {
  const { depths, parents } = search(graph, ground);
  const places = graph.vertices.map(() => [0, 0]);
  let leaves = 0;
  /** @type {(vertex: number) => number} */
  const place = (vertex) => {
    const above = parents.flatMap((parent, child) => (parent === vertex ? place(child) : []));
    const x = above.length > 0 ? (above[0] + above[above.length - 1]) / 2 : SPACING * leaves++;
    places[vertex] = [x, -1.35 * depths[vertex]];
    return x;
  };
  place(ground);
  return places;
}

/**
 * Vertices about as far apart as their paths are long, or round a circle where that would hide
 * something. The order of their names decides, so a move does not rearrange them.
 * @param {Graph} graph
 */
export function spread(graph) {
  const { vertices, edges } = graph;
  const order = [...vertices.keys()].sort((a, b) =>
    vertices[a].name.localeCompare(vertices[b].name, "en", { numeric: true }),
  );
  const spacing = graph.is_directed ? 1.35 * SPACING : 1.1 * SPACING;
  const radius = Math.max((order.length * spacing) / (2 * Math.PI), 0.7 * spacing);
  const circle = vertices.map((_, vertex) => {
    const angle = (2 * Math.PI * order.indexOf(vertex)) / order.length;
    return [-radius * Math.cos(angle), -radius * Math.sin(angle)];
  });
  const paths = vertices.map((_, vertex) => search(graph, vertex).depths);
  const apart = Math.max(1, ...paths.flat().filter(Number.isFinite)) / 2 + 1;
  const places = [...circle];
  for (let round = 0; round < ROUNDS && order.length > 1; round += 1) {
    for (const vertex of order) {
      let [x, y, weights] = [0, 0, 0];
      for (const other of order.filter((it) => it !== vertex)) {
        const wanted =
          spacing * (Number.isFinite(paths[vertex][other]) ? paths[vertex][other] : apart);
        const [dx, dy] = [0, 1].map((axis) => places[vertex][axis] - places[other][axis]);
        const [weight, stretch] = [wanted ** -2, wanted / (Math.hypot(dx, dy) || 1)];
        x += weight * (places[other][0] + dx * stretch);
        y += weight * (places[other][1] + dy * stretch);
        weights += weight;
      }
      places[vertex] = [x / weights, y / weights];
    }
  }
  const isClear = places.every(
    (point, vertex) =>
      places.every((other, at) => at === vertex || distance(point, [other, other]) > 1.1) &&
      edges.every(
        ({ ends }) =>
          ends.includes(vertex) ||
          distance(
            point,
            ends.map((it) => places[it]),
          ) > 0.55,
      ),
  );
  return isClear ? level(places) : circle;
}

/**
 * @param {number[]} point
 * @param {number[][]} segment
 */
function distance([x, y], [[x0, y0], [x1, y1]]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0;
  const within = Math.min(Math.max(along, 0), 1);
  return Math.hypot(x - x0 - within * dx, y - y0 - within * dy);
}

/** Turned so that the longest way across lies flat. @param {number[][]} places */
function level(places) {
  const mean = [0, 1].map((axis) => places.reduce((sum, it) => sum + it[axis], 0) / places.length);
  const centred = places.map(([x, y]) => [x - mean[0], y - mean[1]]);
  const moment = (/** @type {number} */ a, /** @type {number} */ b) =>
    centred.reduce((sum, it) => sum + it[a] * it[b], 0);
  const angle = Math.atan2(2 * moment(0, 1), moment(0, 0) - moment(1, 1)) / 2;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return centred.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}
