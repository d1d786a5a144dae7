// With its vast search radius, this agent sees every boid, and measures their order.
function behavior(state, context) {
  const boids = context.neighbors();
  const mean = [0, 1, 2].map((axis) => hstd.stats.mean(boids.map((boid) => boid.direction[axis])));
  state.seen = boids.length;
  state.polarization = Math.hypot(...mean);
}
