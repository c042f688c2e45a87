// What the adapters share: a world, and an engine's copies of its textures.

/** @import { Scene, Texture, Triangles, View } from './tendril.js' */

// A glow whose colour is animated asks for a new texture in each frame.
const MOST_TEXTURES = 512;

/** @template T */
export class Stage {
  /** By index, the least lately used first. @type {Map<number, T>} */
  #textures = new Map();
  #upload;
  #discard;

  /** @param {Scene} scene @param {View} view @param {(texture: Texture) => T} upload @param {(texture: T) => void} discard */
  constructor(scene, view, upload, discard) {
    this.world = scene.world();
    this.view = view;
    this.#upload = upload;
    this.#discard = discard;
  }

  /** The frame, and a texture for each batch. @returns {[Triangles, T[]]} */
  frame() {
    const triangles = this.world.triangles({ ...this.view, premultiplied: false });
    const textures = triangles.batches.map(({ texture: index }) => {
      const texture = this.#textures.get(index) ?? this.#upload(this.world.scene.texture(index));
      this.#textures.delete(index);
      this.#textures.set(index, texture);
      return texture;
    });
    this.#keep(MOST_TEXTURES + textures.length);
    return [triangles, textures];
  }

  /** @param {number} count */
  #keep(count) {
    for (const [index, texture] of this.#textures) {
      if (this.#textures.size <= count) return;
      this.#textures.delete(index);
      this.#discard(texture);
    }
  }

  free() {
    this.#keep(0);
    this.world.free();
  }
}
