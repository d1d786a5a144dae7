// The standard library that HASH scripts expect.
import stats from "jstat";
import { generateAgentID, random, rng, setSeed } from "./chance.js";
import * as geometry from "./geometry.js";
import { createLayout, grid, randomPosition, scatter, stack } from "./placing.js";

export const hstd = {
  ...geometry,
  randomPosition,
  grid,
  createLayout,
  init: { grid, scatter, stack, createLayout },
  incr: (/** @type {number} */ number) => number + 1,
  generateAgentID,
  random,
  rng,
  setSeed,
  stats,
};
