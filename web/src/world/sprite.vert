#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in float size;
layout(location = 2) in vec3 blueGreenRed;
layout(location = 3) in vec3 direction;
layout(location = 4) in float shape;

uniform mat4 matrix;
uniform vec2 viewport;
uniform float pixelScale;
uniform float middleDepth;
uniform float leastPixels;
uniform float shrink;

flat out vec4 color;
flat out vec2 facing;
flat out float pixels;
flat out int kind;

void main() {
  gl_Position = matrix * vec4(position, 1.0);
  pixels = max(size * pixelScale / gl_Position.w, leastPixels) * shrink;
  gl_PointSize = pixels + 2.0;

  vec4 motion = matrix * vec4(direction, 0.0);
  vec2 onScreen = (motion.xy - gl_Position.xy / gl_Position.w * motion.w) * viewport;
  facing = onScreen == vec2(0.0) ? vec2(1.0, 0.0) : normalize(onScreen / max(abs(onScreen.x), abs(onScreen.y)));

  // What is far away fades, which shows depth without sorting.
  float haze = clamp((gl_Position.w / middleDepth - 1.0) * 2.5, 0.0, 0.7);
  color = vec4(blueGreenRed.bgr, 1.0 - haze);
  kind = int(shape);
}
