#version 300 es
// Two texels a pet, as placement.ts lays them out.
uniform highp usampler2D records;
// For each shape, where its corners start and end.
uniform ivec2 outlines[SHAPE_COUNT];
uniform vec2 screen;
uniform float share;

flat out vec4 color;
flat out float pixels;
flat out ivec2 outline;
out vec2 point;

const vec2 QUAD[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));

void main() {
  int texel = gl_VertexID / 6 * 2;
  int width = textureSize(records, 0).x;
  ivec2 start = ivec2(texel % width, texel / width);
  uvec4 first = texelFetch(records, start, 0);
  vec3 placeAndSize = uintBitsToFloat(first.xyz);
  vec3 facingAndShape = uintBitsToFloat(texelFetch(records, start + ivec2(1, 0), 0).xyz);

  vec4 bytes = vec4((uvec4(first.w) >> uvec4(16, 8, 0, 24)) & 255u) / 255.0;
  color = vec4(bytes.rgb, 1.0) * bytes.a;
  pixels = placeAndSize.z * share;
  outline = outlines[int(facingAndShape.z)];

  // Half a pixel more leaves room for a smooth edge.
  point = QUAD[gl_VertexID % 6] * (0.5 + 0.5 / pixels);
  vec2 ahead = facingAndShape.xy;
  vec2 place = placeAndSize.xy + pixels * (point.x * ahead + point.y * vec2(-ahead.y, ahead.x));
  gl_Position = vec4(2.0 * place / screen - 1.0, 0.0, 1.0);
}
