// What `tendril render` bakes, in programs that read it: Phaser, PixiJS and Chromium's decoders.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { test } from 'node:test';

import { openPage } from './helpers/page.js';
import { tendril, writeScene } from './helpers/server.js';

const SCENE = `size: [96, 64]
background: "#506070"
objects:
  - { kind: river, id: lava, path: M -9 50 H 110, width: 10, texture: lava, glow: { pulse: 1 } }
  - { kind: tentacle, id: vine, from: [48, 4], length: 44, width: [9, 3], sway: 30, stiffness: 3 }
`;
const LOOP = ['--loop', '1', '--every', '10'];
const FRAMES = 6;
const ENGINES = {
  '/phaser.js': 'node_modules/phaser/dist/phaser.min.js',
  '/pixi.js': 'node_modules/pixi.js/dist/pixi.min.js',
};
const TYPES = { '.js': 'text/javascript', '.json': 'application/json', '.svg': 'image/svg+xml' };

/** A blank page beside a scene, and a function that bakes it into a file there. */
async function workshop(t, text = SCENE) {
  const scene = writeScene(t, text);
  const folder = dirname(scene);
  const server = createServer(({ url }, response) => {
    const file = ENGINES[url] ?? join(folder, url);
    if (url === '/') return response.end('<!doctype html><p>ready');
    response.writeHead(existsSync(file) ? 200 : 404, { 'content-type': TYPES[extname(url)] ?? '' });
    response.end(existsSync(file) ? readFileSync(file) : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}/`;
  const page = await openPage(t, address, { ready: 'p', init: addHelpers });
  const bake = (name, ...flags) => tendril('render', scene, ...flags, '-o', join(folder, name));
  return { page, bake, folder };
}

function addHelpers() {
  const pixelsOf = (image, size) => {
    const context = new OffscreenCanvas(size.width, size.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, size.width, size.height).data;
  };
  /** How what is `drawn` now differs from a file, in levels times alpha. */
  globalThis.differenceOf = async (drawn, file) => {
    const size = { width: 96, height: 64 };
    const ours = pixelsOf(drawn, size);
    const theirs = pixelsOf(await createImageBitmap(await (await fetch(file)).blob()), size);
    const level = (data, i) => (i % 4 === 3 ? data[i] : (data[i] * data[i | 3]) / 255);
    const gaps = Array.from(ours, (_, i) => Math.abs(level(ours, i) - level(theirs, i)));
    return { most: Math.max(...gaps), mean: gaps.reduce((a, b) => a + b) / gaps.length };
  };
}

/** The body goes on several pages. */
async function bakeParts(bake) {
  const sheet = [...LOOP, '--only', 'lava,vine', '--sheet', '--trim'];
  await bake('body.png', ...sheet, '--part', 'body', '--max-size', '128');
  await bake('glow.png', ...sheet, '--part', 'glow');
  await bake('live-%d.png', ...LOOP);
}

function assertWithin(differences, count, { most = 255, mean = 255 }) {
  assert.equal(differences.length, count);
  const isWithin = (found) => found.most <= most && found.mean <= mean;
  assert.ok(differences.every(isWithin), JSON.stringify(differences));
}

test('Phaser plays sheets as written, and draws the live frames', async (t) => {
  const { page, bake, folder } = await workshop(t);
  await bakeParts(bake);
  const more = JSON.parse(readFileSync(join(folder, 'body.json'), 'utf8')).meta.related_multi_packs;
  await page.addScriptTag({ url: '/phaser.js' });
  const { duration, differences } = await page.evaluate(
    async (pages) => {
      const { Phaser, differenceOf } = globalThis;
      const scene = await new Promise((resolve) => {
        function preload() {
          for (const name of ['glow', ...pages]) this.load.aseprite(name, `${name}.png`, `${name}.json`);
        }
        function create() {
          resolve(this);
        }
        const options = { type: Phaser.WEBGL, width: 96, height: 64, backgroundColor: '#506070' };
        new Phaser.Game({ ...options, audio: { noAudio: true }, scene: { preload, create } });
      });
      const [glowing] = scene.anims.createFromAseprite('glow');
      const frames = pages
        .flatMap((key) => scene.anims.generateFrameNames(key))
        .sort((a, b) => a.frame - b.frame);
      scene.anims.create({ key: 'body', frames, frameRate: 6, repeat: -1 });
      const body = scene.add.sprite(0, 0).setOrigin(0).play('body');
      const glow = scene.add.sprite(0, 0).setOrigin(0).setBlendMode('ADD');
      glow.play({ key: 'glow', repeat: -1 });
      scene.game.loop.stop();
      const found = [];
      for (let i = 0; i < glowing.frames.length; i++) {
        scene.game.step(0, 0);
        found.push(await differenceOf(scene.game.canvas, `live-${10 * i}.png`));
        for (const sprite of [body, glow]) sprite.anims.nextFrame();
      }
      return { duration: glowing.duration, differences: found };
    },
    ['body', ...more.map((name) => name.replace('.json', ''))],
  );
  assert.equal(duration, 1000);
  assertWithin(differences, FRAMES, { most: 3 });
});

test('PixiJS plays sheets as written, and draws the live frames', async (t) => {
  const { page, bake } = await workshop(t);
  await bakeParts(bake);
  await page.addScriptTag({ url: '/pixi.js' });
  const differences = await page.evaluate(async () => {
    const { PIXI, differenceOf } = globalThis;
    const app = new PIXI.Application();
    await app.init({ width: 96, height: 64, background: '#506070', preference: 'webgl', autoStart: false });
    const sheet = await PIXI.Assets.load('body.json');
    const textures = Object.assign({}, sheet.textures, ...sheet.linkedSheets.map((one) => one.textures));
    const body = new PIXI.AnimatedSprite(Object.values(textures));
    const glow = new PIXI.AnimatedSprite((await PIXI.Assets.load('glow.json')).animations.glow);
    glow.blendMode = 'add';
    app.stage.addChild(body, glow);
    const found = [];
    for (let i = 0; i < glow.totalFrames; i++) {
      for (const sprite of [body, glow]) sprite.gotoAndStop(i);
      app.render();
      found.push(await differenceOf(app.canvas, `live-${10 * i}.png`));
    }
    return found;
  });
  assertWithin(differences, FRAMES, { most: 3 });
});

test('Chromium plays GIF and WebP with their frames and their timing', async (t) => {
  const { page, bake } = await workshop(t);
  const only = ['--only', 'vine'];
  const ticks = ['--ticks', '0..11'];
  await bake('live-%d.png', ...ticks);
  await bake('cut-%d.png', ...ticks, ...only);
  for (const [name, flags, truth, every, bounds] of [
    ['a.webp', [], 'live', 1, { most: 0 }],
    ['b.webp', only, 'cut', 1, { most: 1.5 }],
    ['c.webp', ['--quality', '90'], 'live', 1, { mean: 3 }],
    ['d.webp', ['--quality', '90', ...only], 'cut', 1, { mean: 0.5 }],
    ['a.gif', [], 'live', 2, { mean: 1 }],
    ['b.gif', only, 'cut', 2, { most: 128, mean: 1 }],
  ]) {
    await bake(name, ...ticks, ...flags);
    const { durations, differences, repeats } = await page.evaluate(
      async ([file, stem, step]) => {
        const data = await (await fetch(file)).arrayBuffer();
        const decoder = new globalThis.ImageDecoder({ data, type: `image/${file.slice(2)}` });
        await decoder.tracks.ready;
        const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
        const found = { durations: [], differences: [], repeats: repetitionCount };
        for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          found.durations.push(image.duration / 1000);
          found.differences.push(await globalThis.differenceOf(image, `${stem}-${frameIndex * step}.png`));
          image.close();
        }
        return found;
      },
      [name, truth, every],
    );
    assertWithin(differences, 12 / every, bounds);
    assert.equal(durations.reduce((a, b) => a + b), 200, name);
    assert.equal(repeats, Infinity, name);
  }
});

test('an SVG adds light, with the blends that every viewer has if it is opaque', async (t) => {
  const { page, bake, folder } = await workshop(
    t,
    `size: [96, 64]
background: "#506070"
objects:
  - { kind: shape, id: a, rect: [8, 8, 50, 40], color: "#c08020", blend: add }
  - { kind: shape, id: b, rect: [30, 20, 50, 40], color: "#2080ff", blend: add, opacity: 0.6, rim: true }
`,
  );
  for (const [name, flags] of [
    ['opaque', []],
    ['clear', ['--set', 'scene.background=transparent']],
  ]) {
    await bake(`${name}.svg`, ...flags);
    await bake(`${name}.png`, ...flags);
    const difference = await page.evaluate(async (stem) => {
      const image = Object.assign(new Image(), { src: `${stem}.svg` });
      await image.decode();
      return globalThis.differenceOf(image, `${stem}.png`);
    }, name);
    assertWithin([difference], 1, { most: 3 });
  }
  assert.doesNotMatch(readFileSync(join(folder, 'opaque.svg'), 'utf8'), /class="light"/);
});
