// Reynolds' three rules, in a cube whose faces are joined.
const PERSONAL_SPACE = 1;

const add = (a, b, times = 1) => a.map((part, axis) => part + times * b[axis]);

function behavior(state, context) {
  const { speed, weights, topology } = context.globals();
  const side = topology.x_bounds[1] - topology.x_bounds[0];
  const urges = { separation: [0, 0, 0], alignment: [0, 0, 0], cohesion: [0, 0, 0] };

  for (const mate of context.neighbors().filter((other) => other.direction)) {
    // A neighbour has its own position, even when it is seen across a seam.
    const offset = add(mate.position, state.position, -1).map((gap) => gap - side * Math.round(gap / side));
    const distance = Math.hypot(...offset);
    if (distance > 0 && distance < PERSONAL_SPACE)
      urges.separation = add(urges.separation, offset, -1 / distance ** 2);
    urges.alignment = add(urges.alignment, mate.direction);
    urges.cohesion = add(urges.cohesion, offset);
  }

  for (const [rule, urge] of Object.entries(urges)) {
    state.direction = add(state.direction, hstd.normalizeVector(urge), weights[rule]);
  }
  state.direction = hstd.normalizeVector(state.direction);
  state.position = add(state.position, state.direction, speed);
}
