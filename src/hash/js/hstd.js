// The standard library that HASH scripts expect.
import stats from "jstat";
import { generateAgentID, random, setSeed } from "./chance.js";
import { copy } from "./values.js";

/**
 * @param {Agent} from
 * @param {Agent} to
 */
function offset(from, to) {
  if (!from.position || !to.position) throw new Error("both agents need a position");
  return [0, 1, 2].map((axis) => (to.position[axis] ?? 0) - (from.position[axis] ?? 0));
}

/** @param {number[]} parts */
const sum = (parts) => parts.reduce((total, part) => total + part, 0);
/** @param {number[]} way */
const square = (way) => sum(way.map((part) => part * part));

/** @type {Record<string, (way: number[]) => number>} */
const LENGTHS = {
  euclidean: (way) => Math.sqrt(square(way)),
  euclidean_sq: square,
  manhattan: (way) => sum(way.map(Math.abs)),
  chebyshev: (way) => Math.max(...way.map(Math.abs)),
};

/** @type {(a: Agent, b: Agent, name?: string) => number} */
const distanceBetween = (a, b, name = "euclidean") => {
  if (!Object.hasOwn(LENGTHS, name))
    throw new Error(`a distance is one of: ${Object.keys(LENGTHS).join(", ")}`);
  return LENGTHS[name](offset(a, b));
};

/** @param {number[]} vector */
function normalizeVector(vector) {
  const length = LENGTHS.euclidean(vector);
  return vector.map((part) => (length > 0 ? part / length : 0));
}

/** @type {(topology: Agent, axis: string) => number[]} */
const boundsOf = (topology, axis) => {
  const bounds = topology?.[`${axis}_bounds`];
  if (!Array.isArray(bounds) || !bounds.every(Number.isFinite))
    throw new Error(`this needs a finite ${axis}_bounds`);
  return bounds;
};

/** @type {(topology: Agent, useZ?: boolean) => number[]} */
const randomPosition = (topology, useZ = false) => {
  const along = (/** @type {string} */ axis) => {
    const [low, high] = boundsOf(topology, axis);
    return Math.floor(low + random() * (high - low));
  };
  return [along("x"), along("y"), useZ ? along("z") : 0];
};

/** @type {(agent: Agent, other: Agent) => number} */
const ahead = (agent, other) => {
  if (!agent.direction) throw new Error("the agent needs a direction");
  return sum(offset(agent, other).map((part, axis) => part * (agent.direction[axis] ?? 0)));
};

/** @typedef {(agent: Agent, list: Agent[], ...options: Value[]) => Agent[]} Filter */
/** @type {Record<string, Filter>} */
const filters = {
  neighborsOnPosition: (agent, list) =>
    list.filter((other) => offset(agent, other).every((part) => part === 0)),
  neighborsInFront: (agent, list) => list.filter((other) => ahead(agent, other) > 0),
  neighborsBehind: (agent, list) => list.filter((other) => ahead(agent, other) < 0),
  neighborsInRadius: (agent, list, max = 1, min = 0, useZ = false) => {
    const fits = (/** @type {number} */ gap) => Math.abs(gap) >= min && Math.abs(gap) <= max;
    return list.filter((other) =>
      offset(agent, other)
        .slice(0, useZ ? 3 : 2)
        .every(fits),
    );
  },
};

/** @typedef {Agent | (() => Agent)} Template */
/** @param {Template} template */
const made = (template) => copy(typeof template === "function" ? template() : template);

/** @type {(count: number, template: Template) => Agent[]} */
const stack = (count, template) => Array.from({ length: count }, () => made(template));

/** @type {(count: number, topology: Agent, template: Template) => Agent[]} */
const scatter = (count, topology, template) =>
  stack(count, template).map((agent) => ({ ...agent, position: randomPosition(topology) }));

/** @type {(topology: Agent, template: Template) => Agent[]} */
const grid = (topology, template) => {
  const [[left, right], [bottom, top]] = [boundsOf(topology, "x"), boundsOf(topology, "y")];
  const agents = [];
  for (let y = bottom; y < top; y++) {
    for (let x = left; x < right; x++) agents.push({ ...made(template), position: [x, y, 0] });
  }
  return agents;
};

export const hstd = {
  ...filters,
  distanceBetween,
  normalizeVector,
  randomPosition,
  grid,
  init: { grid, scatter, stack },
  generateAgentID,
  random,
  setSeed,
  stats,
};
