// What stands in for HASH's Rust behaviours.
import { isSet } from "./values.js";

/** @param {Value} value */
const isNumber = (value) => typeof value === "number";

/** @type {(state: Agent, context: Value, name: string, usual?: Value) => Value} */
const setting = (state, context, name, usual) => state[name] ?? context.globals()[name] ?? usual;

/** @type {(state: Agent, x: number, y: number) => void} */
const moveBy = (state, x, y) => {
  if (!state.position) throw new Error("the agent needs a position");
  state.position[0] += x;
  state.position[1] += y;
};

/** @type {Behavior} */
const randomMovement = (state, context) => {
  // A negative bound is no bound.
  const least = setting(state, context, "random_movement_seek_min_neighbors", -1);
  const most = setting(state, context, "random_movement_seek_max_neighbors", -1);
  if (least >= 0 || most >= 0) {
    const count = context.neighbors().length;
    if (count >= least && (most < 0 || count <= most)) return;
  }
  const size = setting(state, context, "random_movement_step_size", 1);
  const step = () => (Math.floor(Math.random() * 3) - 1) * size;
  moveBy(state, step(), step());
};

/** @type {Behavior} */
const counter = (state, context) => {
  const count = state.counter ?? 0;
  const resetAt = setting(state, context, "counter_reset_at");
  const resetTo = setting(state, context, "counter_reset_to");
  const resets = isNumber(resetAt) && isNumber(resetTo) && Math.abs(count - resetAt) < Number.EPSILON;
  state.counter = resets ? resetTo : count + setting(state, context, "counter_increment", 1);
};

/**
 * A number or a list of numbers, as a list. Anything else does not diffuse.
 * @param {Value} value
 * @returns {number[] | undefined}
 */
function partsOf(value) {
  const parts = Array.isArray(value) ? value : [value];
  return parts.every(isNumber) ? parts : undefined;
}

/** @type {Behavior} */
const diffusion = (state, context) => {
  const rate = setting(state, context, "diffusion_coef", 0.5);
  for (const field of setting(state, context, "diffusion_targets", [])) {
    const own = partsOf(state[field]);
    if (!own) continue;
    /** @type {number[][]} */
    const all = [
      own,
      ...context.neighbors().map((/** @type {Agent} */ other) => partsOf(other[field])),
    ].filter(isSet);
    const eased = own.map((part, n) => {
      // A neighbour whose list is shorter counts as 0 for the rest.
      const mean = all.reduce((sum, parts) => sum + (parts[n] ?? 0), 0) / all.length;
      return part + rate * (mean - part);
    });
    state[field] = Array.isArray(state[field]) ? eased : eased[0];
  }
};

/** @type {Behavior} */
const orientTowardValue = (state, context) => {
  const field = setting(state, context, "orient_toward_value");
  if (!isSet(field) || !isNumber(state[field])) return;
  const sign = setting(state, context, "orient_toward_value_uphill", true) ? 1 : -1;
  const isCumulative = setting(state, context, "orient_toward_value_cumulative", false);

  /** @type {Map<string, {cell: number[], score: number}>} */
  const cells = new Map();
  for (const other of context.neighbors()) {
    if (!isNumber(other[field])) continue;
    const cell = other.position.map(Math.trunc);
    const value = sign * other[field];
    const before = cells.get(String(cell))?.score;
    const score = before === undefined ? value : isCumulative ? before + value : Math.max(before, value);
    cells.set(String(cell), { cell, score });
  }

  const own = sign * state[field];
  let best = { cell: state.position, score: own };
  for (const candidate of cells.values()) if (candidate.score > best.score) best = candidate;
  state.direction =
    best.score - own > Number.EPSILON
      ? [best.cell[0] - state.position[0], best.cell[1] - state.position[1], 0]
      : [0, 0, 0];
};

/** @type {Map<string, Behavior>} */
export const BUILT_IN = new Map([
  ["age", (state) => void (state.age = (state.age ?? 0) + 1)],
  ["move_in_direction", (state) => state.direction && moveBy(state, state.direction[0], state.direction[1])],
  ["random_movement", randomMovement],
  ["counter", counter],
  ["diffusion", diffusion],
  ["orient_toward_value", orientTowardValue],
]);
