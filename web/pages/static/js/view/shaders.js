// The programs. The lights and lines follow those of the server's icon renderer, so that colours match.

import { FALL_MS } from "./scene.js";

export const BACKDROP = [0.066, 0.075, 0.092];

const COMMON = `#version 300 es
precision highp float;
layout(std140) uniform Eye {
  mat3 axes;
  vec3 eye;
  float now;
  vec2 lens;
  float near;
  float pixel; // its size at a distance of 1
  vec4 ground; // its middle and radius
  float pixelRatio;
  vec2 shift; // of the whole picture
};
const float STUD = 0.8, STUD_RADIUS = 0.24;
const vec3 PLATE = vec3(0.185, 0.215, 0.255);
vec3 seen(vec3 world) { return (world - eye) * axes; }
// There is no far plane.
vec4 clip(vec3 p) { return vec4(p.xy * lens - shift * p.z, -p.z * 0.999999 - 2.0 * near, -p.z); }
float landed(float born) { return clamp((now - born) / ${FALL_MS}.0, 0.0, 1.0); }
vec2 corner(int i) { return vec2(i >> 1, i & 1); }
`;

const BRICK_VERTEX = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 sidesAndPiece;
layout(location = 3) in vec4 placeA;
layout(location = 4) in vec4 placeB;
layout(location = 5) in vec4 placeC;
layout(location = 6) in uvec2 paints;
layout(location = 7) in vec2 glowAndBorn;
uniform sampler2D palette;
uniform bool clearPass, paintStuds;
out vec4 color, sidesAndPixel;
out vec3 top;
flat out vec4 ink;

const vec3 KEY = normalize(vec3(-0.5, 0.62, 0.6)), FILL = normalize(vec3(0.8, 0.1, 0.6));
const vec3 SHINE = normalize(KEY + vec3(0, 0, 1)), GLOW = vec3(1.0, 0.85, 0.3);

void main() {
  uint piece = uint(sidesAndPiece.w);
  vec4 paint = texelFetch(palette, ivec2((piece < 4u ? paints.x : paints.y) >> 8u * (piece & 3u) & 255u, 0), 0);
  mat3 turn = mat3(placeA.xyz, vec3(placeA.w, placeB.xy), vec3(placeB.zw, placeC.x));
  float air = 1.0 - landed(glowAndBorn.y);
  vec3 p = (placeC.yzw - eye + turn * position + vec3(0, 2.5 * air * air, 0)) * axes;
  bool hidden = air == 1.0 || clearPass != (paint.a < 1.0);
  gl_Position = hidden ? vec4(2, 2, 2, 1) : clip(p);

  vec3 n = normalize(turn * normal * axes), base = pow(paint.rgb, vec3(2.2));
  float lit = 0.27 + 0.74 * max(dot(n, KEY), 0.0) + 0.14 * max(dot(n, FILL), 0.0);
  vec3 light = (base + 0.012) * lit + 0.03 * pow(max(dot(n, SHINE), 0.0), 32.0);
  float glow = glowAndBorn.x;
  color = vec4(mix(pow(min(light, 1.0), vec3(1.0 / 2.2)), vec3(1.0, 0.97, 0.85), 0.16 * glow + 0.4 * air), paint.a);
  bool dark = max(base.r, max(base.g, base.b)) < 0.02;
  ink = glow > 0.0 ? vec4(GLOW, 0.9) : dark ? vec4(vec3(0.4), 0.5) : vec4(0, 0, 0, 0.45);
  sidesAndPixel = vec4(sidesAndPiece.xyz, -p.z * pixel);
  top = vec3(position.xz, paintStuds && normal.y > 0.99);
}`;

// A line is never drawn thinner than a pixel: it fades instead. Studs that were dropped are painted on as rings.
const BRICK_FRAGMENT = `
in vec4 color, sidesAndPixel;
in vec3 top;
flat in vec4 ink;
out vec4 result;
const float HALF_LINE = 0.014;

void main() {
  float size = sidesAndPixel.w, reach = clamp(HALF_LINE / size, 0.5, 1.0);
  vec3 sides = sidesAndPixel.xyz / max(fwidth(sidesAndPixel.xyz), 1e-5);
  float line = clamp(reach + 0.5 - min(sides.x, min(sides.y, sides.z)), 0.0, 1.0);
  float ring = abs(length(fract(top.xy / STUD + 0.5) - 0.5) * STUD - STUD_RADIUS);
  line = max(line, top.z * clamp(1.2 - ring / max(size, 0.03), 0.0, 1.0) * clamp(1.6 - 6.0 * size, 0.0, 1.0));
  line *= ink.a * min(1.0, 0.25 + 0.06 / size);
  float alpha = mix(color.a, 1.0, line);
  result = vec4(mix(color.rgb, ink.rgb, line) * alpha, alpha);
}`;

// A brick as one square, lighter at the top, for when shapes would be too slow to move.
const DOT_VERTEX = `
layout(location = 3) in vec4 placeA;
layout(location = 4) in vec4 placeB;
layout(location = 5) in vec4 placeC;
layout(location = 6) in uvec2 paints;
uniform sampler2D palette;
uniform vec4 middleAndSize;
flat out vec3 color;

void main() {
  mat3 turn = mat3(placeA.xyz, vec3(placeA.w, placeB.xy), vec3(placeB.zw, placeC.x));
  vec3 p = seen(placeC.yzw + turn * middleAndSize.xyz);
  gl_Position = clip(p);
  gl_PointSize = clamp(middleAndSize.w / (-p.z * pixel), 1.5, 64.0);
  color = texelFetch(palette, ivec2(paints.x & 255u, 0), 0).rgb;
}`;

const DOT_FRAGMENT = `
flat in vec3 color;
out vec4 result;
void main() { result = vec4(color * (1.0 - 0.35 * gl_PointCoord.y), 1); }`;

const GROUND_VERTEX = `
out vec2 offset;
void main() {
  offset = (2.0 * corner(gl_VertexID) - 1.0) * ground.w;
  gl_Position = clip(seen(ground.xyz + vec3(offset.x, 0, offset.y)));
}`;

// Studs from near, and the seams of plates 8 studs wide from afar. Each fades before it would shimmer.
const GROUND_FRAGMENT = `
in vec2 offset;
out vec4 result;
const vec3 BACKDROP = vec3(${BACKDROP.join()});

void main() {
  vec2 at = (ground.xz + offset) / STUD + 0.5, size = fwidth(at);
  float blur = max(size.x, size.y);
  float stud = clamp((STUD_RADIUS / STUD - length(fract(at) - 0.5)) / blur + 0.5, 0.0, 1.0) - 0.28;
  vec2 seams = abs(fract(at / 8.0 + 0.5) - 0.5) * 8.0 / size;
  float seam = clamp(1.0 - min(seams.x, seams.y), 0.0, 1.0);
  vec3 plate = PLATE + 0.05 * stud * clamp(1.5 - 3.0 * blur, 0.0, 1.0) + 0.045 * seam * clamp(1.3 - 0.5 * blur, 0.0, 1.0);
  result = vec4(mix(plate, BACKDROP, smoothstep(0.3, 1.0, length(offset) / ground.w)), 1);
}`;

const SHADOW_VERTEX = `
layout(location = 0) in vec3 low;
layout(location = 1) in vec3 high;
layout(location = 2) in float born;
out vec2 offset;
flat out vec4 shape; // half its size, how far it spreads, and its strength

void main() {
  vec2 size = (high.xz - low.xz) / 2.0;
  float spread = clamp(0.9 + 0.4 * min(size.x, size.y), 1.4, 3.0);
  shape = vec4(size, spread, 0.72 * landed(born) * clamp(1.0 - (low.y - ground.y) / 2.5, 0.0, 1.0));
  offset = (2.0 * corner(gl_VertexID) - 1.0) * (size + spread);
  vec2 at = low.xz + size + offset;
  gl_Position = shape.w > 0.0 ? clip(seen(vec3(at.x, ground.y, at.y))) : vec4(2, 2, 2, 1);
}`;

// It is blended by taking the darker colour, so that shadows that overlap do not add up.
const SHADOW_FRAGMENT = `
in vec2 offset;
flat in vec4 shape;
out vec4 result;
void main() {
  float shade = max(1.0 - length(max(abs(offset) - shape.xy, 0.0)) / shape.z, 0.0);
  result = vec4((PLATE + 0.05) * (1.0 - shape.w * shade) + 0.04 * pow(1.0 - shade, 8.0), 1);
}`;

// An overlay is pulled a little towards the eye, so that it wins over a face that it lies on.
const OVERLAY_VERTEX = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 otherAndAside;
layout(location = 2) in vec4 tint;
out vec4 color;

void main() {
  vec3 p = seen(position), other = seen(otherAndAside.xyz);
  float front = -1.01 * near;
  if (p.z > front && other.z < front) p = mix(p, other, (p.z - front) / (p.z - other.z));
  vec2 along = p.xy * other.z - other.xy * p.z;
  p.xy += vec2(along.y, -along.x) / max(length(along), 1e-9) * otherAndAside.w * pixelRatio * pixel * p.z;
  gl_Position = clip(p * 0.998);
  color = vec4(tint.rgb * tint.a, tint.a);
}`;

const OVERLAY_FRAGMENT = `
in vec4 color;
out vec4 result;
void main() { result = color; }`;

const SOURCES = {
  bricks: [BRICK_VERTEX, BRICK_FRAGMENT], dots: [DOT_VERTEX, DOT_FRAGMENT], ground: [GROUND_VERTEX, GROUND_FRAGMENT],
  shadows: [SHADOW_VERTEX, SHADOW_FRAGMENT], overlays: [OVERLAY_VERTEX, OVERLAY_FRAGMENT],
};

/**
 * @param {WebGL2RenderingContext} gl
 * @param {keyof typeof SOURCES} name
 */
export function compile(gl, name) {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap((type) => gl.createShader(type) ?? []);
  shaders.forEach((shader, i) => {
    gl.shaderSource(shader, COMMON + SOURCES[name][i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
    throw new Error(`The program for ${name} does not compile: ${logs.join(" ")}`);
  }
  return program;
}
