#version 300 es
precision highp float;

// The outlines of style.json, one after another. Each has size 1, and points along x.
uniform vec2 corners[CORNER_COUNT];

flat in vec4 color;
flat in float pixels;
flat in ivec2 outline;
in vec2 point;
out vec4 result;

// How far the point is outside the shape; negative inside it. A shape with no corners is a circle.
float outside() {
  if (outline.x == outline.y) return length(point) - 0.5;
  float nearestSquared = 9.0;
  bool isInside = false;
  vec2 from = corners[outline.y - 1] - point;
  for (int n = outline.x; n < outline.y; n++) {
    vec2 to = corners[n] - point;
    vec2 edge = to - from;
    vec2 closest = from + edge * clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
    nearestSquared = min(nearestSquared, dot(closest, closest));
    // From inside, a line to the right crosses an odd number of edges.
    bool straddles = (from.y > 0.0) != (to.y > 0.0);
    if (straddles && (from.x * to.y - from.y * to.x) * edge.y > 0.0) isInside = !isInside;
    from = to;
  }
  return isInside ? -sqrt(nearestSquared) : sqrt(nearestSquared);
}

void main() {
  result = color * clamp(0.5 - outside() * pixels, 0.0, 1.0);
}
