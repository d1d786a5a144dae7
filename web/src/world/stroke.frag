#version 300 es
precision highp float;

flat in vec4 color;
flat in float extent;
in vec2 point;
in float halfWidth;
out vec4 result;

// Each pixel is coloured by the share of it that the stroke covers, along it and across it.
void main() {
  vec2 low = max(point - 0.5, vec2(0.0, -halfWidth));
  vec2 high = min(point + 0.5, vec2(extent, halfWidth));
  vec2 covered = max(high - low, 0.0);
  result = color * covered.x * covered.y;
}
