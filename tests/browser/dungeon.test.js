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
import { Viewer } from './helpers/viewer.js';

const DUNGEON = 'scenes/dungeon.yaml';
const ESCAPE = readFileSync(DUNGEON, 'utf8').split('- name: ')[1];
const KEYS = [...ESCAPE.matchAll(/tick: (\d+), key: (down|up), code: (\w+)/g)];
const SNAPSHOTS = JSON.parse(ESCAPE.match(/snapshots: (\[.*\])/)[1]);
const SMALL = { viewport: { width: 640, height: 600 } };

async function stepTo(page, tick) {
  await page.evaluate((to) => {
    const from = Number(document.querySelector('#view').dataset.tick);
    for (let at = from; at < to; at++) document.querySelector('#step').click();
  }, tick);
  await page.waitForSelector(`#view[data-tick="${tick}"]`);
}

/** The share of the page's picture that is within `levels` of the recorded play-through's. */
async function likenessToRecording(t, page, tick, levels) {
  const window = await page.locator('#view').evaluate((view) => `${view.width}x${view.height}`);
  const png = await rendered(t, DUNGEON, '--test', 'escape', '--tick', tick, '--window', window);
  return likeness(page, png, levels);
}

async function openDungeon(t, options) {
  return openPage(t, (await serve(t, [DUNGEON, '--tick', '0'])).url, options);
}

/**
 * Plays the recorded keys through `press`, which is given the one that changed and all that are
 * down. The scene is paused and stepped, so the machine's speed does not matter.
 */
async function escape(t, page, press) {
  const down = new Set();
  const moments = new Set([...KEYS.map(([, tick]) => Number(tick)), ...SNAPSHOTS]);
  for (const tick of [...moments].sort((a, b) => a - b)) {
    await stepTo(page, tick);
    if (SNAPSHOTS.includes(tick)) {
      await page.waitForSelector('#view[data-exact=true]');
      assert.equal(await likenessToRecording(t, page, tick, 0), 1, `tick ${tick}`);
    }
    for (const [, , way, code] of KEYS.filter(([, at]) => Number(at) === tick)) {
      if (way === 'down') down.add(code);
      else down.delete(code);
      await press(code, down);
    }
  }
  const end = await tendril('inspect', DUNGEON, '--test', 'escape', '--tick', SNAPSHOTS.at(-1));
  assert.equal(JSON.parse(end).objects.exit.fired, 1);
}

test('the keyboard plays the dungeon to its exit', async (t) => {
  const page = await openDungeon(t, SMALL);
  await escape(t, page, (code, down) => page.keyboard[down.has(code) ? 'down' : 'up'](code));
});

test('a gamepad plays the dungeon to its exit', async (t) => {
  const page = await openDungeon(t, { ...SMALL, init: withoutPads });
  const drifting = -0.1;
  await escape(t, page, (_, down) =>
    setPad(page, 0, {
      axes: [down.has('ArrowRight') ? 1 : drifting, 0, 0, 0],
      pressed: [...down].flatMap((code) => ({ Space: 0, KeyE: 2 })[code] ?? []),
    }),
  );
});

test("fingers on a phone play the dungeon to its exit, by the scene's buttons", async (t) => {
  const page = await openDungeon(t, PHONE);
  const touch = await fingersOn(page);
  const [width, height] = await page.locator('#view').evaluate((view) => [view.width, view.height]);
  const scale = height / 720;
  const y = height - 68 * scale;
  const fingers = {
    ArrowRight: [182 * scale, y, 0],
    KeyE: [width - 182 * scale, y, 1],
    Space: [width - 72 * scale, y, 2],
  };
  await escape(t, page, (code, down) =>
    touch(down.has(code) ? 'touchStart' : 'touchEnd', fingers[code]),
  );
});

test('as vertices, 97% of each corridor is within 8 levels of the CPU', async (t) => {
  const { url } = await serve(t, [DUNGEON, '--tick', '0']);
  const director = await Viewer.connect(url, { hidden: true });
  t.after(() => director.close());
  director.send({ type: 'loop', test: 'escape' });
  director.send({ type: 'pause' });
  const viewport = { width: 1400, height: 900 };
  const page = await openPage(t, withQuery(url, { mode: 'vertices' }), { viewport });
  for (const tick of SNAPSHOTS) {
    director.send({ type: 'seek', tick });
    await page.waitForSelector(`#view[data-mode=vertices][data-tick="${tick}"]`);
    const share = await likenessToRecording(t, page, tick, 8);
    t.diagnostic(`tick ${tick}: ${(share * 100).toFixed(2)}%`);
    assert.ok(share >= 0.97, `tick ${tick}`);
  }
});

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
