// A hydra in the page, and frames exported as SVG.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';

import { likeness, openPage, placeOf, rendered, waitForPixel, withQuery } from './helpers/page.js';
import { BLACK, RED } from './helpers/scenes.js';
import { scratchFolder, serve, tendril, writeScene } from './helpers/server.js';

const WHITE = [255, 255, 255];

// A post, whose top grows back as a T. The line is white because JPEG drains a thin one of colour.
const POST = `
size: [320, 240]
objects:
  - kind: hydra
    shape: M 145 20 H 175 V 230 H 145 Z
    library: [M 0 0 H 150 V 30 H 90 V 70 H 60 V 30 H 0 Z]
    sprout_size: 150
    color: white
    highlight: red
    line: white
    seams: "#00f"
`;
const TOP = [160, 40];
const BAR = [100, 103];

function mouse(page) {
  return {
    async press(at) {
      await this.move(at);
      await page.mouse.down();
    },
    move: async (at) => page.mouse.move(...(await placeOf(page, at)), { steps: 3 }),
    lift: () => page.mouse.up(),
    double: async (at) => page.mouse.dblclick(...(await placeOf(page, at))),
  };
}

async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, at, timestamp) => {
    const [x, y] = at ? await placeOf(page, at) : [];
    const touchPoints = at ? [{ x, y }] : [];
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
  };
  return {
    press: (at) => touch('touchStart', at),
    move: (at) => touch('touchMove', at),
    lift: () => touch('touchEnd'),
    // Stamped, so that the taps are close together however busy the machine is.
    async double(at) {
      const now = Date.now() / 1000;
      for (const later of [0, 0.1]) {
        await touch('touchStart', at, now + later);
        await touch('touchEnd', undefined, now + later + 0.03);
      }
    },
  };
}

for (const [handOf, mode] of [
  [mouse, 'frames'],
  [finger, 'vertices'],
]) {
  test(`a ${handOf.name} cuts a hydra, regrows it and starts again, as ${mode}`, async (t) => {
    const { url } = await serve(t, [writeScene(t, POST)]);
    const page = await openPage(t, withQuery(url, { mode }), { hasTouch: handOf === finger });
    const hand = await handOf(page);

    await hand.press([60, 160.5]);
    await hand.move([260, 160.5]);
    await waitForPixel(page, [100, 160], WHITE, 90);
    await waitForPixel(page, [100, 160], BLACK, 90);
    await hand.lift();
    await waitForPixel(page, [160, 160], [0, 0, 255], 120);

    await (handOf === mouse ? hand.move(TOP) : hand.press(TOP));
    await waitForPixel(page, TOP, RED);
    if (handOf === mouse) await hand.press(TOP);
    await hand.lift();
    await waitForPixel(page, TOP, BLACK);
    await waitForPixel(page, BAR, WHITE);

    await hand.double([280, 200]);
    await waitForPixel(page, TOP, WHITE);
    await waitForPixel(page, BAR, BLACK);
  });
}

const EVERYTHING = `
size: [320, 200]
objects:
  - { kind: sky }
  - { kind: parallax, texture: clouds, at: [0, 10.5], speed: 7, tint: { sine: [white, orange] } }
  - { kind: shape, at: [60, 60], radius: 40, gradient: [yellow, "#f008"], radial: true, blend: screen }
  - { kind: shape, path: M 120 20 h 80 v 70 h -80 z, texture: lava, opacity: 0.7,
      clip: M 110 10 L 220 30 L 150 110 Z, stroke: { color: cyan, width: 6, dashes: [12, 12] } }
  - { kind: sprite, texture: lava, at: [260, 60], size: [80, 50], angle: 20, blend: multiply }
  - { kind: tentacle, from: [20, 120], angle: 0, length: 120, color: "#0f08", eye: true }
  - { kind: text, text: Sag, at: [190, 170], size: 50, color: "#408", blend: add }
`;

for (const [name, argumentsFor] of Object.entries({
  "the gallery's hydra": () => ['scenes/hydra.yaml', '--tick', '700'],
  'a scene with light and air': () => [
    ...['tests/browser/helpers/atmosphere.yaml', '--tick', '20'],
    ...['--set', 'vine.opacity=0', '--set', 'leaves.opacity=0'],
  ],
  'a crop of every sort of paint': (t) => [
    ...[writeScene(t, EVERYTHING), '--tick', '9'],
    ...['--scale', '2', '--crop', '20,10,600,380'],
  ],
})) {
  test(`as SVG, ${name} looks like its PNG`, async (t) => {
    const file = join(scratchFolder(t), 'picture.svg');
    await tendril('render', ...argumentsFor(t), '-o', file);
    const page = await openPage(t, pathToFileURL(file).href, { ready: 'svg' });
    const shot = await page.locator(':root').screenshot();
    const share = await likeness(page, await rendered(t, ...argumentsFor(t)), 16, shot);
    assert.ok(share > 0.99, `only ${share} of the pixels match`);
  });
}
