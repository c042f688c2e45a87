// The npm package in Chromium: the examples for PixiJS and Phaser, and a worker.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { openExample } from './example_page.mjs';
import { GALLERY, pack } from './helpers.mjs';

// Each stops its engine's clock, and shows a scene at twice its size and off the corner, or as it is.
const ENGINES = {
  async pixi([file, ticks, zoom]) {
    const { app, cave, meanGap, openPack } = globalThis;
    const { TendrilView } = await import('tendril/pixi');
    app.ticker.stop();
    cave.visible = false;
    const scene = await openPack(file);
    const shift = zoom > 1 ? 10 : 0;
    app.renderer.resize(scene.width * zoom + shift, scene.height * zoom + shift);
    const view = app.stage.addChild(new TendrilView(scene, { scale: zoom }));
    view.position.set(shift);
    view.scale.set(zoom);
    app.render();
    view.world.step(ticks);
    view.update();
    app.render();
    const found = [meanGap(app.canvas, view.world.pixels({ scale: zoom }), shift, shift), view.world.triangles().leftOut];
    view.destroy();
    return found;
  },
  async phaser([file, ticks, zoom]) {
    const { game, cave, meanGap, openPack } = globalThis;
    const { addTendril } = await import('tendril/phaser');
    game.loop.stop();
    cave.setVisible(false);
    const scene = await openPack(file);
    const shift = zoom > 1 ? 10 : 0;
    game.scale.resize(scene.width * zoom + shift, scene.height * zoom + shift);
    cave.scene.cameras.main.setScroll(30, 20);
    const view = addTendril(cave.scene, scene, { scale: zoom }).setPosition(30 + shift, 20 + shift).setScale(zoom);
    view.world.step(ticks);
    game.step(0, 0);
    const found = [meanGap(game.canvas, view.world.pixels({ scale: zoom }), shift, shift), view.world.triangles().leftOut];
    view.destroy();
    return found;
  },
};

for (const [engine, show] of Object.entries(ENGINES)) {
  test(`in ${engine}`, async (t) => {
    const { page, folder } = await openExample(t, engine);

    await t.test('a tentacle reaches for the hero, who goes where the mouse does', async () => {
      const box = await page.locator('canvas').boundingBox();
      for (const goal of [[470, 220], [190, 200]]) {
        await page.mouse.move(box.x + goal[0], box.y + goal[1]);
        await page.waitForFunction(([x, y]) => {
          const [hero, tip] = ['hero', 'arm'].map((id) => globalThis.cave.world.points(id).at(-1));
          return Math.hypot(hero[0] - x, hero[1] - y) < 2 && Math.hypot(tip[0] - x, tip[1] - y) < 30;
        }, goal);
      }
    });

    for (const [file, zoom] of [['tests/games/blends.yaml', 2], ...GALLERY.map((scene) => [scene, 1])]) {
      await t.test(`${file} looks as its pixels do`, async (inner) => {
        pack(file, join(folder, 'scene.tendril'));
        const [mean, leftOut] = await page.evaluate(show, ['scene.tendril', 60, zoom]);
        inner.diagnostic(`off by a mean of ${mean.toFixed(2)} levels; left out: ${[...new Set(leftOut.map(({ what }) => what))]}`);
        assert.ok(mean < (leftOut.length > 0 ? 30 : 3), `${mean}`);
      });
    }
  });
}

test('it runs in a worker', async (t) => {
  const { page, folder } = await openExample(t, 'pixi');
  writeFileSync(join(folder, 'worker.js'), `import { load } from './node_modules/tendril/tendril.js';
    const scene = await load(await (await fetch('reach.tendril')).arrayBuffer());
    postMessage(scene.world().pixels().width);`);
  const width = await page.evaluate(() => new Promise((resolve, reject) => {
    Object.assign(new Worker('worker.js', { type: 'module' }), { onmessage: ({ data }) => resolve(data), onerror: reject });
  }));
  assert.equal(width, 640);
});
