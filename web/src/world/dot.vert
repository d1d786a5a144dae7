#version 300 es
layout(location = 0) in vec3 placeAndSize;
layout(location = 1) in vec4 blueGreenRedAlpha;

uniform vec2 screen;
uniform float share;

flat out vec4 color;
flat out float side;

void main() {
  gl_Position = vec4(2.0 * placeAndSize.xy / screen - 1.0, 0.0, 1.0);
  side = placeAndSize.z * share;
  gl_PointSize = side + 1.0;
  color = vec4(blueGreenRedAlpha.bgr, 1.0) * blueGreenRedAlpha.a;
}
