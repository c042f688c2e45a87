export type Point = [x: number, y: number];
export type Blend = 'normal' | 'add' | 'multiply' | 'screen';

/** How to draw. With none, it is the scene's own picture. */
export interface View {
  /** Multiplies the picture's size. */
  scale?: number;
  /** These objects alone, on transparency. */
  only?: string | readonly string[];
  /** Colours and textures come multiplied by their alpha. */
  premultiplied?: boolean;
}

/** Red, green, blue and alpha bytes, in rows from the top. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export interface Texture extends Pixels {
  /** Filter it linearly, or else take the nearest texel. */
  smooth: boolean;
}

export interface Batch {
  /** Of the indices. */
  first: number;
  count: number;
  /** For `Scene.texture`. 0 is plain white. */
  texture: number;
  blend: Blend;
}

/** Draw the batches in order, without culling. A pixel is its texel times its colour. */
export interface Triangles {
  /** Of the picture, which holds them all. */
  width: number;
  height: number;
  /** x and y, in the picture's pixels. */
  positions: Float32Array<ArrayBuffer>;
  /** u and v, from 0 to 1. No texture need repeat. */
  uvs: Float32Array<ArrayBuffer>;
  /** Red, green, blue and alpha. */
  colors: Uint8Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  batches: Batch[];
  /** What only `pixels` can show. */
  leftOut: { object: string; what: string }[];
}

export interface WorldEvent {
  type: 'grab' | 'release' | 'cut' | 'contact' | 'trigger';
  /** That the step led to. */
  tick: number;
  object: string;
  /** What it took or let go of, what it met, or who set it off. */
  other: string | null;
  /** That took it or let it go. */
  pointer: number | null;
  at: Point;
  /** Of a contact, in px/s. */
  speed: number;
}

/** What a tentacle does to something that it is tied to. */
export interface Pull {
  at: Point;
  /** The weight that would pull as hard under the default gravity. */
  kg: Point;
}

/** Input acts from the next step on. A call that throws has changed nothing. */
export interface World {
  readonly scene: Scene;
  readonly tick: number;
  /** Any setting that can be animated, such as `hero.at`. Text is a CSS colour. */
  set(path: string, value: number | string | ArrayLike<number>): void;
  /** At a point of the world. `pointer` tells fingers apart. */
  pointer(phase: 'down' | 'move' | 'up' | 'double' | 'cancel', at?: Readonly<Point>, pointer?: number): void;
  /** From 0 to 1, and by default 1. It holds until changed. */
  action(name: string, value?: number): void;
  /** As in `KeyboardEvent.code`. */
  key(code: string, down: boolean): void;
  /** There are 60 ticks to a second. By default it takes one. */
  step(ticks?: number): void;
  /** Takes the ticks that have come due, but at most a quarter of a second's. Returns how many. */
  advance(seconds: number): number;
  /** Those of the last call of `step` or `advance`. */
  events(): WorldEvent[];
  /** A body's centre, or a tentacle's or a river's centre line. */
  points(id: string): Point[];
  /** On a tentacle's `from`, and then on its `to` if it has one. */
  pulls(id: string): Pull[];
  /** What `tendril inspect` prints. */
  inspect(only?: View['only']): { tick: number; objects: Record<string, Record<string, any>> };
  /** Takes a point of the picture to the world, through the camera. */
  locate(at: Readonly<Point>, view?: View): Point;
  /** The bytes of `tendril render -o -`. */
  pixels(view?: View): Pixels;
  triangles(view?: View): Triangles;
  free(): void;
}

export interface Scene {
  readonly width: number;
  readonly height: number;
  /** In drawing order. */
  readonly ids: readonly string[];
  /** A new one, at tick 0. */
  world(): World;
  /** A batch's texture, which never changes. */
  texture(index: number): Texture;
  /** Its worlds go on, but it gives no more worlds or textures. */
  free(): void;
}

/** A pack or an argument is wrong, or the physics has blown up. */
export class TendrilError extends Error {}

/**
 * Opens what `tendril pack` wrote. The first call also starts the WebAssembly, from `wasm` or else
 * from tendril.wasm beside this module.
 */
export function load(
  pack: ArrayBuffer | ArrayBufferView,
  options?: { wasm?: URL | string | BufferSource },
): Promise<Scene>;

/** The size of the WebAssembly's memory, which all scenes and worlds share. It never shrinks. */
export function memoryBytes(): number;
