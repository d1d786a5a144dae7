#version 300 es
uniform vec4 rectangle;
out vec2 place;

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  // A corner is picked, not worked out, so that tiles which share an edge leave no gap.
  gl_Position = vec4(mix(rectangle.xy, rectangle.zw, bvec2(place)), 0.0, 1.0);
}
