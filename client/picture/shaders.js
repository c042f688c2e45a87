// One program for each way of shading. All colour is premultiplied, except a gradient's stops.

export const Shading = {
  COLOR: 0,
  LINEAR: 1,
  RADIAL: 2,
  PATTERN: 3,
  IMAGE: 4,
  MESH: 5,
  PENUMBRA: 6,
  LAMP: 7,
  // The rest are the page's own.
  LAYER: 8,
  BLURRED: 9,
  SHADOW: 10,
  RIPPLE: 11,
  // These two are passes over a whole sheet.
  SHRINK: 12,
  GAUSSIAN: 13,
};
export const Attribute = { POSITION: 0, COLOR: 1, UV: 2 };

const VERTEX = `
layout(location = ${Attribute.POSITION}) in vec2 position;
layout(location = ${Attribute.COLOR}) in vec4 color;
layout(location = ${Attribute.UV}) in vec2 uv;
uniform mat3x2 toPixels, toPaint;
uniform vec2 size;
uniform float margin;
uniform vec4 tint;
out vec4 weight;
out vec2 paint;

void main() {
  vec2 at = (toPixels * vec3(position, 1) + margin) / (size + 2. * margin);
  gl_Position = vec4(at.x * 2. - 1., 1. - at.y * 2., 0, 1);
  weight = color / 255. * tint;
  bool hasUvs = SHADING == ${Shading.MESH} || SHADING == ${Shading.RIPPLE};
  paint = toPaint * vec3(hasUvs ? uv / 65536. : position, 1);
}`;

const WHOLE_SHEET = `
out vec4 weight;
out vec2 paint;

void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
  weight = vec4(1);
  paint = vec2(0);
}`;

const DITHER = `
// Under half a level either way, by the pixel's place, which breaks up bands.
vec4 dithered(vec4 color) {
  float noise = fract(dot(floor(gl_FragCoord.xy), vec2(.7549, .5698))) - .5;
  return color + vec4(vec3(noise * .9 / 255.), 0);
}`;

const LIGHT = `${DITHER}

// The share of a light of size 1 at the origin that lies past a corner, as seen from here.
float past(vec2 corner, float nearer, float pixel) {
  vec2 away = normalize(corner), here = paint - corner;
  float along = dot(here, away), across = away.x * here.y - away.y * here.x;
  float sine = min(1. / length(corner), .8);
  float width = sine / sqrt(1. - sine * sine) * max(along, 0.) + .5 * pixel;
  return along < -pixel ? nearer : smoothstep(-width, width, across);
}

float penumbra(float pixel) {
  return max(past(parameters.xy, 1., pixel) - past(parameters.zw, 0., pixel), 0.);
}

vec4 lamp() {
  float squared = dot(paint, paint), rest = max(1. - squared, 0.);
  float cone = smoothstep(parameters.x, parameters.y, paint.x / sqrt(max(squared, 1e-20)));
  return vec4(vec3(rest * rest / (1. + 2. * squared) * cone * parameters.z), 1);
}`;

const SHEET = `
uniform sampler2D image;

vec4 at(vec2 texel) { return textureLod(image, texel / vec2(textureSize(image, 0)), 0.); }

// The mean of a square of texels, each kept as far as it is past a threshold.
vec4 shrunk(float side, float threshold) {
  if (threshold < 0.) return at(gl_FragCoord.xy * side);
  vec4 sum = vec4(0);
  for (float i = 0.; i < side * side; i++) {
    vec4 color = at(floor(gl_FragCoord.xy) * side + vec2(mod(i, side), floor(i / side)) + .5);
    sum += color * max(max(color.r, max(color.g, color.b)) - threshold, 0.);
  }
  return sum / (side * side) / max(1. - threshold, 1e-6);
}

vec4 gaussian(vec2 way, float deviation, bool isClearBeyond) {
  vec4 sum = vec4(0);
  float total = 0., radius = ceil(3. * deviation);
  for (float i = -radius; i <= radius; i++) {
    vec2 texel = gl_FragCoord.xy + way * i;
    bool isInside = texel == clamp(texel, vec2(0), vec2(textureSize(image, 0)));
    float share = exp(-i * i / (2. * deviation * deviation));
    if (isInside || !isClearBeyond) sum += at(texel) * share;
    total += share;
  }
  return sum / total;
}`;

const GRADIENT = `${DITHER}
uniform int stopCount;
uniform float offsets[32];
uniform vec4 colors[32];

vec4 ramp(float t) {
  vec4 color = colors[0];
  for (int i = 1; i < stopCount; i++) {
    float span = max(offsets[i] - offsets[i - 1], 1e-9);
    color = mix(color, colors[i], clamp((t - offsets[i - 1]) / span, 0., 1.));
  }
  return vec4(color.rgb * color.a, color.a);
}

// The last circle of the cone, from the first circle to the second, that passes through p.
vec4 cone(vec2 p, vec2 centre, float radius, float growth) {
  float a = dot(centre, centre) - growth * growth;
  float b = dot(p, centre) + radius * growth;
  float c = dot(p, p) - radius * radius;
  float square = b * b - a * c;
  if (square < 0.) return vec4(0);
  bool touches = abs(a) < 1e-6 * growth * growth;
  vec2 roots = touches ? vec2(c / (2. * b)) : (b + vec2(1, -1) * sign(a) * sqrt(square)) / a;
  float t = radius + roots.x * growth >= 0. ? roots.x : roots.y;
  return radius + t * growth >= 0. ? ramp(t) : vec4(0);
}`;

const TEXTURE = `
uniform sampler2D image;
uniform vec2 clearEdges;
uniform bool smoothing;

// How often the CPU halves each axis, fading from one size into the next.
vec2 halvings(vec2 squeeze) {
  vec2 whole = max(floor(log2(squeeze)), 1.);
  return whole - 1. + clamp(squeeze * 2. - 4., 0., 1.) + clamp(squeeze / exp2(whole) * 2. - 2.8, 0., 1.);
}

// A mipmap halves both axes, so the one that is squeezed more is averaged from several samples.
vec4 texel(vec2 uv, vec2 unclamped) {
  vec2 texels = vec2(textureSize(image, 0));
  vec2 across = dFdx(unclamped) * texels, down = dFdy(unclamped) * texels;
  vec2 levels = smoothing ? halvings(max(sqrt(across * across + down * down), 1.)) : vec2(0);
  float most = max(levels.x, levels.y);
  float level = max(min(levels.x, levels.y), most - 3.);
  float count = ceil(exp2(most - level) - .01);
  vec2 stride = max(exp2(levels) - exp2(level), 0.) / texels / max(count - 1., 1.);
  vec4 sum = vec4(0);
  for (float i = .5; i < count; i++) sum += textureLod(image, uv + (i - count / 2.) * stride, level);

  vec2 inside = min(uv, 1. - uv) * texels;
  vec2 cover = smoothing ? clamp(inside + .5, 0., 1.) : step(0., inside);
  cover = mix(vec2(1), cover, clearEdges);
  return sum / count * cover.x * cover.y;
}`;

// What each needs, and its colour.
const SHADINGS = [
  ['', 'vec4(1)'],
  [GRADIENT, 'dithered(ramp(paint.x))'],
  [GRADIENT, 'dithered(cone(paint, parameters.xy, parameters.z, parameters.w - parameters.z))'],
  [TEXTURE, 'texel(paint, paint)'],
  [TEXTURE, 'texel(clamp(paint, parameters.xy, parameters.zw), paint)'],
  [TEXTURE, 'texel(paint + parameters.xy, paint)'],
  [LIGHT, 'penumbra(length(dFdx(paint)))'],
  [LIGHT, 'dithered(lamp())'],
  [SHEET, 'texelFetch(image, ivec2(gl_FragCoord.xy), 0)'],
  [SHEET, 'at(gl_FragCoord.xy / parameters.x) * parameters.y'],
  [SHEET, 'at(gl_FragCoord.xy / parameters.x).a'],
  [SHEET, 'at(gl_FragCoord.xy + paint * vec2(1, -1))'],
  [SHEET, 'shrunk(parameters.x, parameters.y)'],
  [SHEET, 'gaussian(parameters.xy, parameters.z, parameters.w > 0.)'],
];

/** @param {number} shading */
function fragmentSource(shading) {
  const [functions, color] = SHADINGS[shading];
  return `
in vec4 weight;
in vec2 paint;
uniform vec4 parameters;
out vec4 result;
${functions}
void main() { result = clamp(weight, 0., 1.) * ${color}; }`;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} shading
 */
export function buildProgram(gl, shading) {
  const program = gl.createProgram();
  const preamble = `#version 300 es\n#define SHADING ${shading}\nprecision highp float;\n`;
  /** @type {[number, string][]} */
  const stages = [
    [gl.VERTEX_SHADER, shading < Shading.SHRINK ? VERTEX : WHOLE_SHEET],
    [gl.FRAGMENT_SHADER, fragmentSource(shading)],
  ];
  for (const [stage, source] of stages) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, preamble + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`a shader failed: ${gl.getProgramInfoLog(program)}`);
  }
  /** @type {Record<string, WebGLUniformLocation | null>} */
  const locations = {};
  const uniform = (/** @type {string} */ name) => {
    if (!(name in locations)) locations[name] = gl.getUniformLocation(program, name);
    return locations[name];
  };
  return { program, uniform };
}
