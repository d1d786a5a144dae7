function init(context) {
  const { population, topology } = context.globals();
  const boids = hstd.init.stack(population, () => ({
    behaviors: ["flock.js"],
    position: hstd.randomPosition(topology, true),
    direction: hstd.normalizeVector([0, 0, 0].map(() => hstd.stats.normal.sample(0, 1))),
  }));
  const watcher = { agent_name: "watcher", behaviors: ["watch.js"], position: [0, 0, 0], search_radius: 1e7 };
  return [watcher, ...boids];
}
