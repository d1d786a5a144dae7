// The page's own state, on a stand-in for the engine, to which accepted inputs are carried on.
import { socket } from "./browser";

import { setImmediate as nextTurn } from "node:timers/promises";
import { expect } from "vitest";
import { lab } from "../../src/state/lab";
import { database } from "../fake-database";
import { useStorage } from "../fake-storage";
import { BOIDS } from "./inputs";

// As src/lab/ has them.
const MOST_LOAD_BYTES = 4 << 20;
const MOST_OTHER_BYTES = 64 << 10;
const LONE_SURROGATE = /\p{Surrogate}/u;

export const SHIPPED = { name: "boids", title: "Boids", summary: "", subject: "", source: BOIDS, params: {} };
const OTHER = { ...SHIPPED, name: "other" };

const tell = (notice: object) => socket.onmessage?.({ data: JSON.stringify(notice) });

lab.channel.connect();
tell({ type: "hello", version: "", models: [SHIPPED], opening: SHIPPED });

/** Forgets the last input. */
export async function startAfresh(): Promise<void> {
  useStorage({});
  lab.open(OTHER);
  await nextTurn();
  for (const records of [lab.library, lab.draft.history])
    for (const { id } of records.newestFirst.value) records.delete(id);
  database.clear();
  socket.sent.length = 0;
}

function headerOf(mapMessage: Uint8Array): string {
  const bytes = Buffer.from(mapMessage);
  return bytes.toString("utf8", 4, 4 + bytes.readUInt32LE());
}

/** Fails if the engine would refuse the message as malformed, since its words for that mean nothing to a user. */
function read(message: string | Uint8Array) {
  const isMap = typeof message !== "string";
  const json = isMap ? headerOf(message) : message;
  const request = JSON.parse(json, (key, value) => {
    expect(key).not.toMatch(LONE_SURROGATE);
    if (typeof value === "string") expect(value).not.toMatch(LONE_SURROGATE);
    return value;
  });
  if (isMap) expect([typeof request.field, typeof request.name]).toEqual(["string", "string"]);
  else expect(Buffer.byteLength(json)).toBeLessThanOrEqual(MOST_LOAD_BYTES);
  if (request.type === "speed") expect(request.ticksPerSecond).toBeGreaterThanOrEqual(0);
  if (request.type === "load") expectStart(request);
  return request;
}

function expectStart({ seed, params, defaults }: { seed: number; params: object; defaults: object }): void {
  expect(Number.isSafeInteger(seed) && seed >= 0).toBe(true);
  for (const values of [params, defaults]) {
    expect(values).toBeTypeOf("object");
    expect(Array.isArray(values)).toBe(false);
    for (const value of Object.values(values))
      expect(["number", "boolean", "string"]).toContain(typeof value);
  }
}

/** The model that has been opened is sent in a way that the engine takes, or else the page says why not. */
export async function expectLoad(): Promise<void> {
  await nextTurn();
  const load = socket.sent
    .splice(0)
    .map(read)
    .find(({ type }) => type === "load");
  if (!load) {
    expect(lab.marks.mistake.value?.message).toContain("too large");
    return;
  }
  expect(load.source).toHaveLength(lab.draft.text.value.length);

  const code = { source: load.source, sha256: "", warnings: [], names: [], explanations: [] };
  const params = ["toString", "constructor", "a"].map((name) => ({ name, value: 1, choices: [] }));
  const declarations = { params, presets: [] };
  tell({ type: "model", run: load.run, seed: load.seed, params: {}, maps: [], declarations, code });
  expect(Object.values(lab.params.value).every(Number.isFinite)).toBe(true);
}

/** A reset repeats the params, in a message that may be far less long. */
export function expectReset(): void {
  lab.reset();
  for (const message of socket.sent.splice(0)) {
    if (read(message).type === "reset")
      expect(Buffer.byteLength(message)).toBeLessThanOrEqual(MOST_OTHER_BYTES);
  }
}
