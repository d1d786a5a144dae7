// The part of hstd that measures, and that filters neighbours. As in HASH, it knows nothing of seams.

const AXES = [0, 1, 2];

/**
 * @param {Agent} from
 * @param {Agent} to
 */
function offset(from, to) {
  if (!from.position || !to.position) throw new Error("both agents need a position");
  return AXES.map((axis) => (to.position[axis] ?? 0) - (from.position[axis] ?? 0));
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

/** @param {string} name */
function lengthNamed(name) {
  if (!Object.hasOwn(LENGTHS, name))
    throw new Error(`a distance is one of: ${Object.keys(LENGTHS).join(", ")}`);
  return LENGTHS[name];
}

/** @type {(a: Agent, b: Agent, name?: string) => number} */
export const distanceBetween = (a, b, name = "euclidean") => lengthNamed(name)(offset(a, b));

/** @param {number[]} vector */
export function normalizeVector(vector) {
  const length = LENGTHS.euclidean(vector);
  return vector.map((part) => (length > 0 ? part / length : 0));
}

/** @typedef {(agent: Agent, list: Agent[], ...options: Value[]) => Agent[]} Filter */

/** @type {Filter} */
export const neighborsOnPosition = (agent, list) =>
  list.filter((other) => offset(agent, other).every((part) => part === 0));

/**
 * To within rounding, so that a direction need not be in whole numbers.
 * @type {(a: number[], b: number[]) => boolean}
 */
const areParallel = (a, b) => {
  const cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  return Math.hypot(...cross) <= 1e-9 * Math.hypot(...a) * Math.hypot(...b);
};

/** @type {(side: 1 | -1) => Filter} */
const neighborsOnSide =
  (side) =>
  (agent, list, colinear = false) =>
    list.filter((other) => {
      if (!agent.direction) throw new Error("the agent needs a direction");
      const direction = AXES.map((axis) => agent.direction[axis] ?? 0);
      const way = offset(agent, other);
      const ahead = sum(AXES.map((axis) => way[axis] * direction[axis]));
      return side * ahead > 0 && (!colinear || areParallel(way, direction));
    });

export const neighborsInFront = neighborsOnSide(1);
export const neighborsBehind = neighborsOnSide(-1);

/**
 * hCore's takes `useZ` fifth, and tests each axis alone. hEngine's standard library has a distance's name there.
 * @type {Filter}
 */
export const neighborsInRadius = (agent, list, max = 1, min = 0, ...options) => {
  const length = typeof options[0] === "string" ? lengthNamed(options.shift()) : undefined;
  const [useZ] = options;
  const fits = (/** @type {number} */ gap) => Math.abs(gap) >= min && Math.abs(gap) <= max;
  return list.filter((other) => {
    const way = offset(agent, other).slice(0, useZ ? 3 : 2);
    return length ? fits(length(way)) : way.every(fits);
  });
};
