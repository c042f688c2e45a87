// Plays the demo in PixiJS, in Chromium, and prints its frames a second and the script's time for each.
// Without a GPU, filling the pixels is most of the work, so it is also drawn small, from the same triangles.
// Run `./dev build` and `./dev web` first.
//
//   node bench/browser.mjs

import { join } from 'node:path';
import test from 'node:test';

import { openExample } from '../tests/games/example_page.mjs';
import { pack } from '../tests/games/helpers.mjs';

/** @param {number} zoom */
async function play(zoom) {
  const WARM_MS = 2000;
  const TIMED_MS = 5000;
  const { app, cave, openPack } = /** @type {any} */ (globalThis);
  const { TendrilView } = await import('tendril/pixi');
  app.ticker.stop();
  cave.visible = false;
  const scene = await openPack('demo.tendril');
  app.renderer.resize(scene.width * zoom, scene.height * zoom);
  const view = app.stage.addChild(new TendrilView(scene));
  view.scale.set(zoom);
  const scriptMs = [];
  for (const start = performance.now(); performance.now() < start + WARM_MS + TIMED_MS; ) {
    await new Promise(globalThis.requestAnimationFrame);
    const before = performance.now();
    view.update(1 / 60);
    app.render();
    if (before > start + WARM_MS) scriptMs.push(performance.now() - before);
  }
  view.destroy();
  return [(1000 * scriptMs.length) / TIMED_MS, scriptMs.sort((a, b) => a - b)[scriptMs.length >> 1]];
}

test('the demo in PixiJS', async (t) => {
  const { page, folder } = await openExample(t, 'pixi');
  pack('scenes/demo.yaml', join(folder, 'demo.tendril'));
  for (const zoom of [1, 0.125]) {
    const [rate, medianMs] = await page.evaluate(play, zoom);
    t.diagnostic(`at ${zoom} of its size: ${rate.toFixed(0)} frames a second, ${medianMs.toFixed(1)} ms of script`);
  }
});
