// <tendril.h>, from JavaScript. The offsets here are those of its structs with 32-bit pointers.

/** @import * as Api from './tendril.js' */
/** @typedef {Record<string, (...numbers: number[]) => number> & { memory: WebAssembly.Memory }} Exports */

const PHASES = ['down', 'move', 'up', 'double', 'cancel'];
const EVENTS = /** @type {const} */ (['grab', 'release', 'cut', 'contact', 'trigger']);
const BLENDS = /** @type {const} */ (['normal', 'add', 'multiply', 'screen']);
const TICKS_PER_SECOND = 60;
const MOST_TICKS_AT_ONCE = 15;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<void> | undefined} */
let started;
/** @type {Exports} */
let wasm;
/** Where calls leave their results. */
let out = 0;
/** What the call in hand has allocated. @type {number[]} */
const lent = [];
/** For what a game forgets to free. @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((free) => free());

export class TendrilError extends Error {
  name = 'TendrilError';
}

/** @param {URL | string | BufferSource} source */
async function bytesOf(source) {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  if (String(source).startsWith('file:') && 'process' in globalThis) {
    const files = 'node:fs/promises'; // in a variable, which bundlers leave alone
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new TendrilError(`cannot fetch ${source}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {URL | string | BufferSource} source */
async function start(source) {
  const shell = /** @type {Exports} */ ((await WebAssembly.instantiate(await bytesOf(source))).instance.exports);
  const module = await WebAssembly.compile(new Uint8Array(shell.memory.buffer, shell.address(), shell.unpack()));
  /** @type {Record<string, Record<string, (...numbers: number[]) => number>>} */
  const imports = { host: { number: (at, size) => Number(decoder.decode(new Uint8Array(wasm.memory.buffer, at, size))) } };
  // The C library asks for a clock and files, which Tendril never uses.
  for (const wanted of WebAssembly.Module.imports(module)) (imports[wanted.module] ??= {})[wanted.name] ??= () => 0;
  wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  wasm._initialize();
  out = wasm.malloc(64);
}

/** A view lasts only until the memory grows. */
let data = new DataView(new ArrayBuffer(0));
const memory = () => (data.buffer === wasm.memory.buffer ? data : (data = new DataView(wasm.memory.buffer)));
const uintAt = (/** @type {number} */ at) => memory().getUint32(at, true);
const doubleAt = (/** @type {number} */ at) => memory().getFloat64(at, true);
/** @returns {Api.Point} */
const pointAt = (/** @type {number} */ at) => [doubleAt(at), doubleAt(at + 8)];
const copyOf = (/** @type {number} */ at, /** @type {number} */ size) => wasm.memory.buffer.slice(at, at + size);

/** @param {number} at */
function textAt(at) {
  const rest = new Uint8Array(wasm.memory.buffer, at);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** @template T @param {number} first @param {number} count @param {number} size @param {(at: number) => T} read */
function listAt(first, count, size, read) {
  const list = [];
  for (let i = 0; i < count; i++) list.push(read(first + i * size));
  return list;
}

/** @param {number} size */
function allocate(size) {
  const at = wasm.malloc(size + 1);
  if (at === 0) throw new TendrilError('there is not enough memory');
  return at;
}

/** Copies it in, for the next call alone. @param {ArrayBufferView} view */
function lend({ buffer, byteOffset, byteLength }) {
  const at = allocate(byteLength);
  lent.push(at);
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
  return at;
}

/** @param {unknown} text */
const lendText = (text) => lend(encoder.encode(`${text}\0`));

/** @param {Api.View['only']} only */
function lendIds(only) {
  if (only?.length === 0) throw new TendrilError('`only` is empty; leave it out for every object');
  return only === undefined ? 0 : lendText(only);
}

/** @param {Api.View} view */
function lendView({ scale = 1, only, premultiplied = false }) {
  if (!(scale > 0)) throw new TendrilError(`a scale of ${scale} is not more than 0`);
  const view = new DataView(new ArrayBuffer(16));
  view.setFloat64(0, scale, true);
  view.setUint32(8, lendIds(only), true);
  view.setUint32(12, Number(premultiplied), true);
  return lend(view);
}

/** @param {number} status */
function check(status) {
  for (const at of lent.splice(0)) wasm.free(at);
  if (status !== 0) throw new TendrilError(textAt(wasm.tendril_message()));
}

/** @param {number} number @param {string} name */
function whole(number, name) {
  if ((number | 0) !== number) throw new TendrilError(`${name} must be a whole number, not ${number}`);
  return number;
}

class Handle {
  #address = uintAt(out);
  #free;

  /** Takes what the last call made. @param {(address: number) => unknown} free */
  constructor(free) {
    this.#free = free.bind(null, this.#address);
    forgotten.register(this, this.#free, this);
  }

  get address() {
    if (this.#address === 0) throw new TendrilError('this has been freed');
    return this.#address;
  }

  free() {
    if (forgotten.unregister(this)) this.#free();
    this.#address = 0;
  }
}

/** @implements {Api.World} */
class World {
  #handle = new Handle(wasm.tendril_world_free);
  #ticksDue = 0;

  /** @param {Api.Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  get tick() {
    return Number(wasm.tendril_world_tick(this.#handle.address));
  }

  /** @type {Api.World['set']} */
  set(path, value) {
    const world = this.#handle.address;
    if (typeof value === 'string') return check(wasm.tendril_world_set_color(world, lendText(path), lendText(value)));
    const numbers = Float64Array.from(typeof value === 'object' ? (value ?? []) : [value]);
    check(wasm.tendril_world_set(world, lendText(path), lend(numbers), numbers.length));
  }

  /** @type {Api.World['pointer']} */
  pointer(phase, [x, y] = [NaN, NaN], pointer = 0) {
    if (!PHASES.includes(phase)) throw new TendrilError(`a pointer's phase is one of ${PHASES.join(', ')}`);
    check(wasm.tendril_world_pointer(this.#handle.address, PHASES.indexOf(phase), x, y, whole(pointer, 'a pointer')));
  }

  /** @type {Api.World['action']} */
  action(name, value = 1) {
    check(wasm.tendril_world_action(this.#handle.address, lendText(name), value));
  }

  /** @type {Api.World['key']} */
  key(code, down) {
    check(wasm.tendril_world_key(this.#handle.address, lendText(code), Number(down)));
  }

  step(ticks = 1) {
    check(wasm.tendril_world_step(this.#handle.address, whole(ticks, 'ticks')));
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!(seconds >= 0)) throw new TendrilError(`a world cannot advance by ${seconds} s`);
    // Rounding, so that frames which are about a tick long take one each.
    const due = Math.min(this.#ticksDue + seconds * TICKS_PER_SECOND, MOST_TICKS_AT_ONCE);
    const ticks = Math.max(0, Math.round(due));
    this.#ticksDue = due - ticks;
    this.step(ticks);
    return ticks;
  }

  events() {
    check(wasm.tendril_world_events(this.#handle.address, out, out + 4));
    return listAt(uintAt(out), uintAt(out + 4), 48, (at) => ({
      type: EVENTS[uintAt(at + 32)],
      tick: Number(memory().getBigInt64(at, true)),
      object: textAt(uintAt(at + 40)),
      other: uintAt(at + 44) === 0 ? null : textAt(uintAt(at + 44)),
      pointer: (uintAt(at + 36) | 0) < 0 ? null : uintAt(at + 36),
      at: pointAt(at + 8),
      speed: doubleAt(at + 24),
    }));
  }

  /** @param {string} id */
  points(id) {
    check(wasm.tendril_world_points(this.#handle.address, lendText(id), out, out + 4));
    return listAt(uintAt(out), uintAt(out + 4), 16, pointAt);
  }

  /** @param {string} id */
  pulls(id) {
    check(wasm.tendril_world_pulls(this.#handle.address, lendText(id), out, out + 4));
    return listAt(uintAt(out), uintAt(out + 4), 32, (at) => ({ at: pointAt(at), kg: pointAt(at + 16) }));
  }

  /** @type {Api.World['inspect']} */
  inspect(only) {
    check(wasm.tendril_world_inspect(this.#handle.address, lendIds(only), out));
    return JSON.parse(textAt(uintAt(out)));
  }

  /** @type {Api.World['locate']} */
  locate([x, y], view = {}) {
    memory().setFloat64(out, x, true);
    memory().setFloat64(out + 8, y, true);
    check(wasm.tendril_world_locate(this.#handle.address, lendView(view), out));
    return pointAt(out);
  }

  /** @type {Api.World['pixels']} */
  pixels(view = {}) {
    check(wasm.tendril_world_pixels(this.#handle.address, lendView(view), out));
    const [width, height, at] = listAt(out, 3, 4, uintAt);
    return { width, height, data: new Uint8ClampedArray(copyOf(at, 4 * width * height)) };
  }

  /** @type {Api.World['triangles']} */
  triangles(view = {}) {
    check(wasm.tendril_world_triangles(this.#handle.address, lendView(view), out));
    const [width, height, vertexCount, indexCount, batchCount, leftOutCount] = listAt(out, 6, 4, uintAt);
    const [positions, uvs, colors, indices, batches, leftOut] = listAt(out + 24, 6, 4, uintAt);
    return {
      width,
      height,
      positions: new Float32Array(copyOf(positions, 8 * vertexCount)),
      uvs: new Float32Array(copyOf(uvs, 8 * vertexCount)),
      colors: new Uint8Array(copyOf(colors, 4 * vertexCount)),
      indices: new Uint32Array(copyOf(indices, 4 * indexCount)),
      batches: listAt(batches, batchCount, 16, (at) => {
        const [first, count, texture, blend] = listAt(at, 4, 4, uintAt);
        return { first, count, texture, blend: BLENDS[blend] };
      }),
      leftOut: listAt(leftOut, leftOutCount, 8, (at) => ({ object: textAt(uintAt(at)), what: textAt(uintAt(at + 4)) })),
    };
  }

  free() {
    this.#handle.free();
  }
}

/** @implements {Api.Scene} */
class Scene {
  #handle = new Handle(wasm.tendril_scene_free);
  /** @type {string[]} */
  ids = [];

  constructor() {
    const scene = this.#handle.address;
    check(wasm.tendril_scene_size(scene, out, out + 4));
    this.width = uintAt(out);
    this.height = uintAt(out + 4);
    for (let id; (id = wasm.tendril_scene_object_id(scene, this.ids.length)); ) this.ids.push(textAt(id));
  }

  world() {
    check(wasm.tendril_world_new(this.#handle.address, out));
    return new World(this);
  }

  /** @param {number} index */
  texture(index) {
    check(wasm.tendril_scene_texture(this.#handle.address, whole(index, "a texture's index"), out, 0, 0));
    const [width, height, smooth] = listAt(out, 3, 4, uintAt);
    const size = 4 * width * height;
    const at = allocate(size);
    try {
      check(wasm.tendril_scene_texture(this.#handle.address, index, out, at, size));
      return { width, height, smooth: smooth !== 0, data: new Uint8ClampedArray(copyOf(at, size)) };
    } finally {
      wasm.free(at);
    }
  }

  free() {
    this.#handle.free();
  }
}

/** @type {typeof Api.load} */
export async function load(pack, options = {}) {
  if (typeof pack?.byteLength !== 'number') throw new TendrilError('give the bytes of a pack, as a Uint8Array');
  await (started ??= start(options.wasm ?? new URL('./tendril.wasm', import.meta.url)).catch((error) => {
    started = undefined;
    throw error;
  }));
  const bytes = ArrayBuffer.isView(pack) ? pack : new Uint8Array(pack);
  check(wasm.tendril_scene_load(lend(bytes), bytes.byteLength, out));
  return new Scene();
}

export const memoryBytes = () => wasm?.memory.buffer.byteLength ?? 0;
