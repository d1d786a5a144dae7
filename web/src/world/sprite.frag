#version 300 es
precision highp float;

flat in vec4 color;
flat in vec2 facing;
flat in float pixels;
flat in int kind;
out vec4 result;

// How far a point is to the right of the line from a to b.
float beyond(vec2 point, vec2 a, vec2 b) {
  vec2 along = normalize(b - a);
  return dot(point - a, vec2(along.y, -along.x));
}

// The distance outside a shape whose size is 1. The kinds are in the order of shoal::Shape.
float outside(vec2 level) {
  vec2 turned = vec2(dot(level, facing), abs(dot(level, vec2(-facing.y, facing.x))));
  vec2 corner = abs(level);
  if (kind == 1 || pixels < 3.0) return length(level) - 0.5;
  if (kind == 2) return max(corner.x, corner.y) - 0.45;
  if (kind == 3) return max(beyond(turned, vec2(0.5, 0.0), vec2(-0.25, 0.43)), -0.25 - turned.x);
  if (kind == 4) return (corner.x + corner.y - 0.5) * 0.707;
  if (kind == 5) return max(min(corner.x, corner.y) - 0.12, max(corner.x, corner.y) - 0.48);
  vec2 wing = vec2(-0.4, 0.3);
  return max(beyond(turned, vec2(0.5, 0.0), wing), beyond(turned, wing, vec2(-0.22, 0.0)));
}

void main() {
  vec2 level = (gl_PointCoord - 0.5) * vec2(1.0, -1.0) * (pixels + 2.0) / pixels;
  float alpha = color.a * clamp(0.5 - outside(level) * pixels, 0.0, 1.0);
  result = vec4(color.rgb * alpha, alpha);
}
