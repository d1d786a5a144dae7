// What the C++ side calls. Each run has a JavaScript world of its own, so no script remembers the last.
import { seedEverything } from "./chance.js";
import { applyChange, plansOf } from "./experiments.js";
import { Fault } from "./faults.js";
import { hstd } from "./hstd.js";
import { Project } from "./project.js";
import { Simulation } from "./simulation.js";
import { deepFreeze, isRecord, shown } from "./values.js";

/** @param {Value[]} values */
const log = (...values) =>
  shoalHost.say(
    values
      .map((value) => (typeof value === "string" || value instanceof Error ? value : shown(value)))
      .join(" "),
  );

const project = new Project();
/** @type {Simulation} */
let simulation;

/** @param {string} text a value as the command line has it */
function settingFrom(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @type {Record<string, (argument: Value) => Value>} */
const calls = {
  plan: (name) => plansOf(project.json("experiments.json"), name),

  /** Gives the run's globals. */
  prepare({ seed, settings, changes }) {
    seedEverything(seed);
    const globals = project.json("src/globals.json") ?? {};
    if (!isRecord(globals)) throw new Fault("src/globals.json must hold an object", "input");
    const topology = JSON.stringify(globals.topology);
    for (const [field, text] of Object.entries(settings)) applyChange(globals, [field, settingFrom(text)]);
    for (const change of changes) applyChange(globals, change);
    const isAsInTheFile = topology !== undefined && JSON.stringify(globals.topology) === topology;
    const radius = shoalHost.setTopology(
      isAsInTheFile ? "" : JSON.stringify({ topology: globals.topology ?? {} }, null, 2),
    );
    simulation = new Simulation(project, deepFreeze(globals), radius);
    return globals;
  },

  begin: () => simulation.begin(),
  advance: () => simulation.advance(),
  writeFrame: () => simulation.writeFrame(),
};

const { parse, stringify } = JSON;

/** @type {(name: string, argument: string) => string} JSON in and out */
const shoalCall = (name, argument) => {
  try {
    return stringify({ result: calls[name](parse(argument)) ?? null });
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return stringify({ fault: thrown.message.toWellFormed(), kind: thrown.kind });
  }
};

const console = { log, info: log, debug: log, warn: log, error: log, table: log };
Object.assign(globalThis, { console, hstd, hash_stdlib: hstd, shoalCall });
