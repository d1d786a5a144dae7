// Runs a property: on a few fixed inputs in `npm test`, and on fresh ones against the clock in `npm run fuzz`.
// A failure is reported with the smallest input that gives it. Make that a test, beside the others for its part.
import fc from "fast-check";
import { setImmediate as nextTurn } from "node:timers/promises";

export const isSearch = import.meta.env.MODE === "fuzz";
export const SEARCH_MS = 1000 * Number(process.env.SHOAL_FUZZ_SECONDS ?? 600);

const FIXED = { seed: 1, numRuns: 40 };
const MOST_MS_FOR_AN_INPUT = 20_000;
const MOST_MEMORY_BYTES = 1e9;

type Property = fc.IAsyncPropertyWithHooks<unknown[]>;

export function check(property: Property): Promise<void> {
  return fc.assert(property, FIXED);
}

/** Gives the number of inputs that it tried. */
export async function search(property: Property, ms: number): Promise<number> {
  const end = performance.now() + ms;
  let tried = 0;
  let seed = 0;
  let startedAt = 0;
  property.beforeEach(() => void (startedAt = performance.now()));
  property.afterEach(async () => {
    tried++;
    const [spentMs, bytes] = [performance.now() - startedAt, process.memoryUsage.rss()];
    if (spentMs > MOST_MS_FOR_AN_INPUT || bytes > MOST_MEMORY_BYTES)
      throw new Error(`an input of seed ${seed} took ${spentMs} ms, and left ${bytes} bytes in use`);
    // Vitest gives up on a test that never lets it answer its own messages.
    await nextTurn();
  });
  while (performance.now() < end) {
    seed = Math.floor(Math.random() * 2 ** 31);
    await fc.assert(property, { seed, numRuns: 200 });
  }
  return tried;
}
