// From an experiment's name to its runs.
import { Fault } from "./faults.js";
import { isRecord } from "./values.js";

/** @typedef {[field: string, value: Value]} Change */
/** @typedef {{steps: number, changes: Change[]}} Plan */

const MOST_RUNS = 100_000;

/** @type {(name: string, why: string) => Fault} */
const fault = (name, why) => new Fault(`experiments.json: \`${name}\` ${why}`, "input");

/**
 * @param {string} name
 * @param {Agent} experiment
 * @returns {Value[]}
 */
function valuesOf(name, experiment) {
  const number = (/** @type {string} */ key) => {
    if (!Number.isFinite(experiment[key])) throw fault(name, `needs a number for \`${key}\``);
    return experiment[key];
  };
  /** @type {(count: number, step: number) => number[]} */
  const spaced = (count, step) => {
    if (!(Number.isInteger(count) && count >= 1 && count <= MOST_RUNS)) {
      throw fault(name, `must make from 1 to ${MOST_RUNS} runs, but makes ${count}`);
    }
    // Rounded, so that 0.1 + 2 * 0.1 is 0.3.
    return Array.from({ length: count }, (_, n) => Number((number("start") + n * step).toPrecision(15)));
  };
  const span = () => number("stop") - number("start");
  switch (experiment.type) {
    case "values":
      if (!Array.isArray(experiment.values)) throw fault(name, "needs a list of `values`");
      return experiment.values;
    case "linspace":
      return spaced(number("samples"), span() / Math.max(number("samples") - 1, 1));
    case "arange":
      return spaced(Math.floor(span() / number("increment") + 1e-9) + 1, number("increment"));
    default:
      throw fault(
        name,
        `has the type \`${experiment.type}\`; those that run are values, linspace, arange and group`,
      );
  }
}

/**
 * @param {Value} all
 * @param {string} name
 * @param {string[]} groups those that it lies within, outermost first
 * @returns {Plan[]}
 */
export function plansOf(all, name, groups = []) {
  if (!isRecord(all)) throw new Fault("--experiment needs an experiments.json that holds an object", "input");
  if (!Object.hasOwn(all, name) || !isRecord(all[name])) {
    throw fault(name, `is not an experiment; ${shoalHost.suggest(name, JSON.stringify(Object.keys(all)))}`);
  }
  if (groups.includes(name)) throw fault(name, "is among its own `runs`");
  const experiment = all[name];
  if (experiment.type === "group") {
    if (!Array.isArray(experiment.runs)) throw fault(name, "needs a list of `runs`");
    return experiment.runs.flatMap((/** @type {Value} */ member) =>
      plansOf(all, String(member), [...groups, name]),
    );
  }
  const values = valuesOf(name, experiment);
  const steps = [...groups, name].map((each) => all[each].steps).find((given) => given !== undefined);
  if (!(Number.isSafeInteger(steps) && steps >= 0)) throw fault(name, "needs a whole number of `steps`");
  if (typeof experiment.field !== "string") throw fault(name, "needs a `field`");
  return values.map((value) => ({ steps, changes: [[experiment.field, value]] }));
}

/**
 * @param {Agent} globals
 * @param {Change} change its field is a dotted path
 */
export function applyChange(globals, [field, value]) {
  const keys = field.split(".");
  let holder = globals;
  for (const key of keys.slice(0, -1)) {
    holder = holder[key] ??= {};
    if (typeof holder !== "object")
      throw new Fault(`cannot set \`${field}\`: \`${key}\` has no parts`, "input");
  }
  holder[keys[keys.length - 1]] = value;
}
