#version 300 es
precision highp float;

uniform sampler2D picture;
uniform mat4 mixing;
uniform vec4 paint;
in vec2 place;
out vec4 result;

void main() {
  result = mixing * texture(picture, place) + paint;
}
