// Hands a scene's triangles to Phaser's own pipeline.

import { Stage } from './stage.js';

// Phaser's numbers for them.
const BLENDS = { normal: 0, add: 1, multiply: 2, screen: 3 };

export function addTendril(host, scene, view = {}) {
  const { renderer } = host.sys;
  const { gl } = renderer;
  if (!gl) throw new Error("Tendril's triangles need Phaser's WebGL renderer; or draw a world's pixels()");
  const upload = ({ width, height, data, smooth }) => {
    const filter = smooth ? gl.LINEAR : gl.NEAREST;
    const wrap = gl.CLAMP_TO_EDGE;
    return renderer.createTexture2D(0, filter, filter, wrap, wrap, gl.RGBA, new Uint8Array(data.buffer), width, height);
  };
  const stage = new Stage(scene, view, upload, (texture) => renderer.deleteTexture(texture));

  // An Extern is Phaser's object for what draws itself.
  const object = host.add.extern();
  object.world = stage.world;
  object.preUpdate = (time, deltaMs) => {
    stage.world.advance(deltaMs / 1000);
    for (const event of stage.world.events()) object.emit(event.type, event);
  };
  object.renderWebGL = (_, self, camera, parentMatrix) => {
    camera.addToRenderList(object);
    const toScreen = camera.matrix.copyToArray();
    const place = object.getLocalTransformMatrix();
    const scroll = [-camera.scrollX * object.scrollFactorX, -camera.scrollY * object.scrollFactorY];
    const matrix = new place.constructor(...toScreen).translate(...scroll);
    if (parentMatrix) matrix.multiply(parentMatrix);
    matrix.multiply(place);
    matrix.scale(1 / (view.scale ?? 1), 1 / (view.scale ?? 1));
    draw(renderer, matrix, camera.alpha * object.alpha, ...stage.frame());
  };
  object.once('destroy', () => stage.free());
  return object;
}

function draw(renderer, { a, b, c, d, e, f }, alpha, { positions, uvs, colors, indices, batches }, textures) {
  const pipeline = renderer.pipelines.setMulti();
  const blendBefore = renderer.currentBlendMode;
  batches.forEach(({ first, count, blend }, batch) => {
    renderer.setBlendMode(BLENDS[blend]);
    let unit = pipeline.setTexture2D(textures[batch]);
    for (let i = first; i < first + count; i++) {
      if (i % 3 === 0 && pipeline.shouldFlush(3)) {
        pipeline.flush();
        unit = pipeline.setTexture2D(textures[batch]);
      }
      const v = indices[i];
      const x = positions[2 * v];
      const y = positions[2 * v + 1];
      const tint = ((colors[4 * v + 3] * alpha) << 24) | (colors[4 * v] << 16) | (colors[4 * v + 1] << 8) | colors[4 * v + 2];
      pipeline.batchVert(a * x + c * y + e, b * x + d * y + f, uvs[2 * v], uvs[2 * v + 1], unit, 0, tint);
    }
  });
  renderer.setBlendMode(blendBefore);
}
