// The part of hstd that makes agents and gives them positions.
import { random } from "./chance.js";
import { copy } from "./values.js";

/** @type {(topology: Agent, axis: string) => number[]} */
const boundsOf = (topology, axis) => {
  const bounds = topology?.[`${axis}_bounds`];
  if (!Array.isArray(bounds) || !bounds.every(Number.isFinite))
    throw new Error(`this needs a finite ${axis}_bounds`);
  return bounds;
};

/** @type {(topology: Agent, useZ?: boolean) => number[]} */
export const randomPosition = (topology, useZ = false) => {
  const along = (/** @type {string} */ axis) => {
    const [low, high] = boundsOf(topology, axis);
    return Math.floor(low + random() * (high - low));
  };
  return [along("x"), along("y"), useZ ? along("z") : 0];
};

/** @typedef {Agent | (() => Agent)} Template */
/** @param {Template} template */
const made = (template) => copy(typeof template === "function" ? template() : template);

/** @type {(count: number, template: Template) => Agent[]} */
export const stack = (count, template) => Array.from({ length: count }, () => made(template));

/** @type {(count: number, topology: Agent, template: Template) => Agent[]} */
export const scatter = (count, topology, template) => {
  // Whole steps from the lower bound, as a grid's are, even if the bound is not a whole number.
  const along = (/** @type {string} */ axis) => {
    const [low, high] = boundsOf(topology, axis);
    return low + Math.floor(random() * (high - low));
  };
  return stack(count, template).map((agent) => ({ ...agent, position: [along("x"), along("y"), 0] }));
};

/** @type {(topology: Agent, template: Template) => Agent[]} */
export const grid = (topology, template) => {
  const [[left, right], [bottom, top]] = [boundsOf(topology, "x"), boundsOf(topology, "y")];
  const agents = [];
  for (let y = bottom; y < top; y++) {
    for (let x = left; x < right; x++) agents.push({ ...made(template), position: [x, y, 0] });
  }
  return agents;
};

/**
 * An agent for each cell that names a template, kind by kind, and numbered within its kind. As in HASH, the last
 * row is at y = 1.
 * @type {(layout: string[][], templates: Record<string, Template>, offset?: number[]) => Agent[]}
 */
export const createLayout = (layout, templates, [left = 0, bottom = 0, z = 0] = []) => {
  /** @type {Record<string, Agent[]>} */
  const byKind = Object.create(null);
  for (const [row, kinds] of layout.entries()) {
    for (const [column, kind] of kinds.entries()) {
      if (!Object.hasOwn(templates, kind)) continue;
      const fellows = (byKind[kind] ??= []);
      const agent = made(templates[kind]);
      agent.agent_name = `${agent.agent_name ?? kind}${fellows.length}`;
      agent.position = [left + column, bottom + layout.length - row, z];
      fellows.push(agent);
    }
  }
  return Object.values(byKind).flat();
};
