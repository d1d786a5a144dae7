#version 300 es
// The unit square, placed by a matrix.
uniform mat4 matrix;
out vec2 place;

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = matrix * vec4(place, 0.0, 1.0);
}
