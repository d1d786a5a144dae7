// Positions and neighbours, to and from Shoal's own topology and index.
import { neighborView } from "./agents.js";

const CORRECTED = 8;

/** @param {Agent[]} agents which all have positions */
function positionsOf(agents) {
  const positions = new Float64Array(3 * agents.length);
  agents.forEach(({ position }, n) => positions.set(position, 3 * n));
  return positions;
}

/** The agents of one step. No index is built until a behaviour asks. */
export class Neighborhood {
  /** @type {{placed: Agent[], points: Int32Array, found: Uint32Array} | undefined} */
  #index;
  /** Never read, but it keeps the loop that adds to it from being optimised away. */
  warmed = 0;

  /**
   * @param {Agent[]} agents
   * @param {number | undefined} usualRadius
   */
  constructor(agents, usualRadius) {
    this.agents = agents;
    this.usualRadius = usualRadius;
  }

  /** @param {number} place in the list of agents */
  neighborsOf(place) {
    const { position, search_radius: radius = this.usualRadius } = this.agents[place];
    if (!position || radius === undefined) return [];
    const { placed, points, found } = (this.#index ??= this.#build());
    const count = shoalHost.neighbors(points[place], radius, found);
    // In a large population each neighbour is a cache miss. In a tight loop the misses overlap.
    for (let n = 0; n < count; n++) this.warmed += placed[found[n]].position[0];
    const neighbors = [];
    for (let n = 0; n < count; n++) neighbors.push(neighborView(placed[found[n]]));
    return neighbors;
  }

  #build() {
    /** @type {Agent[]} */
    const placed = [];
    const points = Int32Array.from(this.agents, (agent) => (agent.position ? placed.push(agent) - 1 : -1));
    shoalHost.index(positionsOf(placed));
    return { placed, points, found: new Uint32Array(placed.length) };
  }
}

/** @param {Agent[]} agents records that no view has been made of yet */
export function correctPositions(agents) {
  const placed = agents.filter(({ position }) => position);
  const positions = positionsOf(placed);
  const outcomes = new Uint8Array(placed.length);
  shoalHost.place(positions, outcomes);
  placed.forEach((agent, n) => {
    agent.position_was_corrected = (outcomes[n] & CORRECTED) !== 0;
    if (!agent.position_was_corrected) return;
    agent.position = [...positions.subarray(3 * n, 3 * n + 3)];
    if (!Array.isArray(agent.direction)) return;
    agent.direction = agent.direction.map((part, axis) => ((outcomes[n] >> axis) & 1 ? -part : part));
  });
}
