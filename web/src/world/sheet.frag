#version 300 es
precision highp float;

uniform sampler2D picture;
// Each pixel is `mixing * texel + paint`, which can copy, dim, reorder channels or fill.
uniform mat4 mixing;
uniform vec4 paint;
in vec2 place;
out vec4 result;

void main() {
  result = mixing * texture(picture, place) + paint;
}
