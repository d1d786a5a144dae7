// The `shoal run` command that replays a run.
import type { Change, Declarations, MapFile, Params } from "../engine/protocol";

function shellWord(text: string): string {
  return /^[\w.,:=/+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A shell takes a command of 2 MB at most, and a terminal is slow long before that. */
const MOST_CHANGES = 10_000;

export interface Replay {
  target: string;
  model: Pick<Declarations, "params">;
  /** As the run began. */
  params: Params;
  maps: Pick<MapFile, "field" | "path">[];
  seed: number;
  ticks: number;
  changes: Change[];
}

function optionFor(change: Change): string[] {
  if ("name" in change) return ["--change", `${change.tick}:${change.name}=${change.value}`];
  if ("button" in change) return ["--press", `${change.tick}:${change.button}`];
  return ["--brush", `${change.tick}:${change.x},${change.y}`];
}

/** Null if there are too many changes for a command line. */
export function runCommand({ target, model, params, maps, seed, ticks, changes }: Replay): string | null {
  const made = changes.filter(({ tick }) => tick <= ticks);
  if (made.length > MOST_CHANGES) return null;
  const set = model.params.filter(({ name, value }) => Object.hasOwn(params, name) && params[name] !== value);
  const words = [
    ["shoal", "run", target.startsWith("-") ? `./${target}` : target],
    ["--seed", `${seed}`, "--steps", `${ticks}`],
    ...maps.map(({ field, path }) => ["--map", `${field}=${path}`]),
    ...set.map(({ name }) => ["--set", `${name}=${params[name]}`]),
    ...made.map(optionFor),
  ];
  return words.flat().map(shellWord).join(" ");
}
