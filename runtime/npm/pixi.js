// Hands a scene's triangles to PixiJS's own batches and shader.

import { BufferImageSource, DefaultBatcher, ExtensionType, Matrix, Texture, ViewContainer, extensions } from 'pixi.js';

import { Stage } from './stage.js';

/** The default one, with a colour for each vertex. */
class TendrilBatcher extends DefaultBatcher {
  static extension = { type: [ExtensionType.Batcher], name: 'tendril' };
  name = 'tendril';

  packAttributes(element, floats, words, start, textureId) {
    super.packAttributes(element, floats, words, start, textureId);
    const { colors, color, attributeOffset, attributeSize } = element;
    for (let i = 0; i < attributeSize; i++) {
      words[start + i * this.vertexSize + 4] = multiplied(colors[attributeOffset + i], color);
    }
  }
}

function multiplied(one, other) {
  if (other >>> 0 === 0xffffffff) return one;
  const channel = (shift) => Math.round((((one >>> shift) & 255) * ((other >>> shift) & 255)) / 255) << shift;
  return channel(0) | channel(8) | channel(16) | channel(24);
}

class TendrilPipe {
  static extension = { type: [ExtensionType.WebGLPipes, ExtensionType.WebGPUPipes], name: 'tendril' };

  constructor(renderer) {
    this.renderer = renderer;
  }

  // The triangles are new in each frame.
  validateRenderable() {
    return true;
  }

  addRenderable(view, instructions) {
    for (const element of view.elements) this.renderer.renderPipes.batch.addToBatch(element, instructions);
  }

  updateRenderable(view) {
    for (const element of view.elements) element._batcher.updateElement(element);
  }

  destroyRenderable() {}
  destroy() {}
}

extensions.add(TendrilBatcher, TendrilPipe);

function upload({ width, height, data, smooth }) {
  const resource = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) resource[i] = i % 4 === 3 ? data[i] : (data[i] * data[i | 3] + 127) / 255;
  const scaleMode = smooth ? 'linear' : 'nearest';
  const options = { resource, width, height, scaleMode, format: 'rgba8unorm', alphaMode: 'premultiplied-alpha' };
  return new Texture({ source: new BufferImageSource(options) });
}

/** One batch, as a batcher takes it. */
class Element {
  batcherName = 'tendril';
  topology = 'triangle-list';
  packAsQuad = false;
  roundPixels = 0;

  constructor(view, { positions, uvs, colors, indices }, { first, count, blend }, texture) {
    // A batch's vertices are its own, in the order in which it first uses them.
    const least = indices[first];
    const most = (indices[first + count] ?? positions.length / 2) - 1;
    Object.assign(this, { view, positions, uvs, indices, blend, texture, colors: new Uint32Array(colors.buffer) });
    Object.assign(this, { indexOffset: first, indexSize: count, attributeOffset: least, attributeSize: most - least + 1 });
  }

  get transform() {
    return new Matrix().scale(1 / this.view.fineness, 1 / this.view.fineness).prepend(this.view.groupTransform);
  }

  get color() {
    return this.view.groupColorAlpha;
  }

  get blendMode() {
    return this.blend === 'normal' ? this.view.groupBlendMode : this.blend;
  }
}

export class TendrilView extends ViewContainer {
  renderPipeId = 'tendril';
  elements = [];
  #stage;

  constructor(scene, view = {}) {
    super({ label: 'Tendril' });
    this.#stage = new Stage(scene, view, upload, (texture) => texture.destroy(true));
    this.world = this.#stage.world;
    this.fineness = view.scale ?? 1;
    this.update();
  }

  update(seconds = 0) {
    this.world.advance(seconds);
    const [triangles, textures] = this.#stage.frame();
    this.elements = triangles.batches.map((batch, i) => new Element(this, triangles, batch, textures[i]));
    this.onViewUpdate();
  }

  updateBounds() {
    this._bounds.set(0, 0, this.world.scene.width, this.world.scene.height);
  }

  destroy(options) {
    super.destroy(options);
    this.#stage.free();
  }
}
