// What stands in for HASH's Rust behaviours.
import { isSet } from "./values.js";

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
  const least = setting(state, context, "random_movement_seek_min_neighbors");
  const most = setting(state, context, "random_movement_seek_max_neighbors");
  if (isSet(least) || isSet(most)) {
    const count = context.neighbors().length;
    if (count >= (least ?? 0) && count <= (most ?? Infinity)) return;
  }
  const size = setting(state, context, "random_movement_step_size", 1);
  const step = () => (Math.floor(Math.random() * 3) - 1) * size;
  moveBy(state, step(), step());
};

/** @type {Behavior} */
const counter = (state, context) => {
  const count = state.counter ?? 0;
  state.counter =
    count === setting(state, context, "counter_reset_at")
      ? setting(state, context, "counter_reset_to", 0)
      : count + setting(state, context, "counter_increment", 1);
};

/** @type {Behavior} */
const diffusion = (state, context) => {
  const rate = setting(state, context, "diffusion_coef", 0.5);
  /** @type {(own: number, others: number[]) => number} */
  const eased = (own, others) => {
    const values = [own, ...others.filter(isSet)];
    return own + rate * (values.reduce((sum, value) => sum + value) / values.length - own);
  };
  for (const field of setting(state, context, "diffusion_targets", [])) {
    const own = state[field];
    /** @type {Value[]} */
    const others = context.neighbors().map((/** @type {Agent} */ other) => other[field]);
    if (Array.isArray(own)) {
      state[field] = own.map((part, n) =>
        eased(
          part,
          others.map((other) => other?.[n]),
        ),
      );
    } else if (isSet(own)) {
      state[field] = eased(own, others);
    }
  }
};

/** @type {Behavior} */
const orientTowardValue = (state, context) => {
  const field = setting(state, context, "orient_toward_value");
  if (!isSet(field)) return;
  const sign = setting(state, context, "orient_toward_value_uphill", true) ? 1 : -1;
  const isCumulative = setting(state, context, "orient_toward_value_cumulative", false);

  /** @type {Map<string, {cell: number[], score: number}>} */
  const cells = new Map();
  for (const other of context.neighbors()) {
    if (!isSet(other[field])) continue;
    const cell = other.position.map(Math.floor);
    const value = sign * other[field];
    const before = cells.get(String(cell))?.score;
    const score = before === undefined ? value : isCumulative ? before + value : Math.max(before, value);
    cells.set(String(cell), { cell, score });
  }

  let best = isSet(state[field]) ? sign * state[field] : -Infinity;
  state.direction = [0, 0, 0];
  for (const { cell, score } of cells.values()) {
    if (score <= best) continue;
    best = score;
    state.direction = [cell[0] - state.position[0], cell[1] - state.position[1], 0];
  }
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
