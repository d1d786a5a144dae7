#version 300 es
// Two texels a stroke, as strokes.ts lays them out.
uniform highp usampler2D records;
uniform vec2 screen;
uniform float opacity;

flat out vec4 color;
flat out float extent;
// In pixels, along the stroke from its start, and across it from its middle.
out vec2 point;
out float halfWidth;

const vec2 QUAD[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(0, 1), vec2(0, 1), vec2(1, -1), vec2(1, 1));

void main() {
  int texel = gl_VertexID / 6 * 2;
  int width = textureSize(records, 0).x;
  ivec2 start = ivec2(texel % width, texel / width);
  uvec4 first = texelFetch(records, start, 0);
  uvec4 second = texelFetch(records, start + ivec2(1, 0), 0);
  vec3 from = uintBitsToFloat(first.xyz);
  vec3 to = uintBitsToFloat(uvec3(first.w, second.xy));

  vec4 bytes = vec4((uvec4(second.z) >> uvec4(16, 8, 0, 24)) & 255u) / 255.0;
  color = vec4(bytes.rgb, 1.0) * bytes.a * opacity;
  extent = max(distance(from.xy, to.xy), 1e-3);

  // Half a pixel more all round leaves room for a smooth edge.
  vec2 corner = QUAD[gl_VertexID % 6];
  point = vec2(corner.x * (extent + 1.0) - 0.5, corner.y * (max(from.z, to.z) + 1.0) / 2.0);
  halfWidth = (from.z + (to.z - from.z) * point.x / extent) / 2.0;
  vec2 ahead = (to.xy - from.xy) / extent;
  vec2 place = from.xy + point.x * ahead + point.y * vec2(-ahead.y, ahead.x);
  gl_Position = vec4(2.0 * place / screen - 1.0, 0.0, 1.0);
}
