// The dungeon from start to exit on each device, and a diagram that is saved while it is played.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';

import { withoutPads, setPad } from './helpers/gamepad.js';
import { PHONE, fingersOn, likeness, openPage, rendered } from './helpers/page.js';
import { waitForPixel, waitForText, withQuery } from './helpers/page.js';
import { BLACK, BLUE, RED } from './helpers/scenes.js';
import { serve, tendril, writeScene } from './helpers/server.js';

const DUNGEON = 'scenes/dungeon.yaml';
const ESCAPE = readFileSync(DUNGEON, 'utf8').split('- name: ')[1];
const KEYS = [...ESCAPE.matchAll(/tick: (\d+), key: (down|up), code: (\w+)/g)];
const SNAPSHOTS = JSON.parse(ESCAPE.match(/snapshots: (\[.*\])/)[1]);

function stepTo(page, tick) {
  return page
    .evaluate((to) => {
      const from = Number(document.querySelector('#view').dataset.tick);
      for (let at = from; at < to; at++) document.querySelector('#step').click();
    }, tick)
    .then(() => page.waitForSelector(`#view[data-tick="${tick}"]`));
}

/**
 * Plays the recorded keys through `hold`, which is given all that are down and the one that changed.
 * The scene is paused and stepped, so the machine's speed does not matter.
 */
async function escape(t, { mode, device, ...options }) {
  const { url } = await serve(t, [DUNGEON, '--tick', '0']);
  const page = await openPage(t, withQuery(url, { mode }), options);
  const hold = await device(page);
  const down = new Set();
  const moments = [...KEYS.map(([, tick]) => Number(tick)), ...SNAPSHOTS];
  for (const tick of [...new Set(moments)].sort((a, b) => a - b)) {
    await stepTo(page, tick);
    if (SNAPSHOTS.includes(tick)) await compare(t, page, mode, tick);
    for (const [, , way, code] of KEYS.filter(([, at]) => Number(at) === tick)) {
      if (way === 'down') down.add(code);
      else down.delete(code);
      await hold(down, code);
    }
  }
  const end = await tendril('inspect', DUNGEON, '--test', 'escape', '--tick', SNAPSHOTS.at(-1));
  assert.equal(JSON.parse(end).objects.exit.fired, 1);
}

async function compare(t, page, mode, tick) {
  const exact = mode === 'frames';
  await page.waitForSelector(`#view[data-mode=${mode}]${exact ? '[data-exact=true]' : ''}`);
  const window = await page.locator('#view').evaluate((view) => `${view.width}x${view.height}`);
  const png = await rendered(t, DUNGEON, '--test', 'escape', '--tick', tick, '--window', window);
  const share = await likeness(page, png, exact ? 0 : 8);
  t.diagnostic(`tick ${tick}: ${(share * 100).toFixed(2)}%`);
  assert.ok(share >= (exact ? 1 : 0.97), `tick ${tick}: ${share}`);
}

test('the keyboard plays the dungeon to its exit, as vertices', (t) =>
  escape(t, {
    mode: 'vertices',
    viewport: { width: 1400, height: 900 },
    device: (page) => (down, code) => page.keyboard[down.has(code) ? 'down' : 'up'](code),
  }));

test('a gamepad plays the dungeon to its exit, as frames', (t) =>
  escape(t, {
    mode: 'frames',
    viewport: { width: 640, height: 600 },
    init: withoutPads,
    device: (page) => (down) =>
      setPad(page, 0, {
        axes: [down.has('ArrowRight') - down.has('ArrowLeft'), 0.1 * !down.size, 0, 0],
        pressed: [...down].flatMap((code) => ({ Space: 0, KeyE: 2 })[code] ?? []),
      }),
  }));

test("two thumbs on a phone play the dungeon to its exit, by the scene's buttons", (t) =>
  escape(t, {
    mode: 'frames',
    ...PHONE,
    async device(page) {
      const touch = await fingersOn(page);
      const [width, height] = await page.locator('#view').evaluate((v) => [v.width, v.height]);
      const scale = height / 720;
      const x = { ArrowLeft: 72, ArrowRight: 182, KeyE: -182, Space: -72 };
      const place = (code) => [(width + x[code] * scale) % width, height - 68 * scale];
      return async (down) => {
        await touch(down.size > 0 ? 'touchStart' : 'touchEnd', ...[...down].map(place));
      };
    },
  }));

test('saving a diagram reloads its level, and a mistake in it is shown', async (t) => {
  const file = writeScene(
    t,
    `size: [160, 144]
objects:
  - { kind: level, diagram: cave.png, color: "#0000ff" }
  - { kind: player, id: hero, at: [80, 20] }
  - { kind: shape, follow: hero, radius: 24, color: "#ff0000" }`,
  );
  const paintFloor = (y) => {
    const floor = `size: [160, 144]\nobjects: [{ kind: shape, rect: [0, ${y}, 160, 48] }]`;
    return tendril('render', writeScene(t, floor), '-o', join(dirname(file), 'cave.png'));
  };
  await paintFloor(48);
  const page = await openPage(t, (await serve(t, [file])).url);
  await waitForPixel(page, [10, 70], BLUE);

  await paintFloor(96);
  await waitForPixel(page, [10, 70], BLACK);
  await waitForPixel(page, [80, 76], RED);

  await paintFloor(0);
  await waitForText(page, '#error', 'scene.yaml:4:');
  await waitForText(page, '#error', 'inside a wall');
});
