// Every source of chance, so that a seed fixes them all.
import jStat from "jstat";
import seedrandom from "seedrandom";

let forIds = seedrandom.alea("");

/** The generator behind `hstd.random`. HASH lets a script call it, or put its own in its place. */
export const rng = { _random_fn: seedrandom.alea("").double };

export const random = () => rng._random_fn();

/** @param {Value} text */
export function setSeed(text) {
  rng._random_fn = seedrandom.alea(String(text)).double;
}

/**
 * Ids have a stream of their own, so that a script's setSeed() cannot make them repeat.
 * @param {string} seed
 */
export function seedEverything(seed) {
  setSeed(`library ${seed}`);
  forIds = seedrandom.alea(`ids ${seed}`);
  Math.random = seedrandom.alea(`math ${seed}`).double;
  jStat.setRandom(random);
}

/** A UUID of version 4. */
export function generateAgentID() {
  const word = () => (forIds.int32() >>> 0).toString(16).padStart(8, "0");
  const digits = word() + word() + word() + word();
  const variant = "89ab"[parseInt(digits[16], 16) % 4];
  const parts = [
    digits.slice(0, 8),
    digits.slice(8, 12),
    `4${digits.slice(13, 16)}`,
    variant + digits.slice(17, 20),
  ];
  return [...parts, digits.slice(20)].join("-");
}
