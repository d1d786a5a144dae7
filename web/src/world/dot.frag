#version 300 es
precision highp float;

flat in vec4 color;
flat in float side;
out vec4 result;

// A dot is a square, and colours each pixel by the share of it that it covers.
void main() {
  vec2 covered = clamp((0.5 - abs(gl_PointCoord - 0.5)) * (side + 1.0), 0.0, min(side, 1.0));
  result = color * covered.x * covered.y;
}
