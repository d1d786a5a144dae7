// What the C++ side gives these scripts. Paths are relative to the project.

/** Whatever a project keeps in an agent, a message or its globals. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Value = any;
type Agent = Record<string, Value>;
type Behavior = (state: Agent, context: Value) => void;

interface Host {
  /** Every file, as a JSON array. */
  files(): string;
  read(path: string): string;
  /** These two give strict JSON. */
  readJson(path: string): string;
  readCsv(path: string): string;
  /** Runs a script in the global scope, and gives its value. */
  evaluate(source: string, path: string): Value;
  /** `names` is a JSON array. */
  suggest(name: string, names: string): string;
  say(text: string): void;

  /** Of globals that differ from the file's, or else "". */
  setTopology(globals: string): number | undefined;
  /** Three numbers a position. */
  index(positions: Float64Array): void;
  /** Fills `found`, nearest first, and says with how many. */
  neighbors(point: number, radius: number, found: Uint32Array): number;
  /** Corrects positions in place. In `outcomes`, bits 0 to 2 are the mirrored axes, and bit 3 is a correction. */
  place(positions: Float64Array, outcomes: Uint8Array): void;

  /** Adds to the frame that is being written. */
  write(text: string): void;
}

declare const shoalHost: Host;

declare module "jstat" {
  const jStat: { setRandom(random: () => number): void };
  export default jStat;
}
