// What a released Tendril wrote or accepted must work in every later one. Never edit or update the
// folders beside this file: a new format gets a new folder.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder, startServer, tendril, until } from '../browser/helpers/server.js';
import { Viewer } from '../browser/helpers/viewer.js';
import { keysOf } from './keys.mjs';

const read = (name) => readFileSync(join('tests/frozen', name), 'utf8');
const messagesIn = (name) => read(name).trim().split('\n').map((line) => JSON.parse(line));

function copyOfScene(t, edit = (text) => text) {
  const file = join(scratchFolder(t), 'scene.yaml');
  cpSync('tests/frozen/scene-1', join(file, '..'), { recursive: true });
  writeFileSync(file, edit(read('scene-1/scene.yaml')));
  return file;
}

test('scene format 1 moves and looks as it did', async (t) => {
  // Physics 2 moves ropes a little differently. So the part of the second picture that has them is
  // held to where physics 1 had their ends, in place of its pixels.
  const file = copyOfScene(t, (text) => `${text}
      - { tick: 50, path: ball.at, near: [159.46, 89.13], within: 1.5 }
      - { tick: 50, path: rope.points.-1, near: [89.44, 66.74], within: 0.5 }
    mask: [[84, 0, 140, 102]]`);
  assert.match(await tendril('test', file), /^7 passed$/m);
  assert.match(await tendril('test', 'tests/frozen/scene-1', '--filter', 'play-0'), /^4 passed$/m);
});

test('golden record format 1 says that the physics changed', async () => {
  await assert.rejects(tendril('test', 'tests/frozen/scene-1'), ({ stdout }) => /from physics revision 1/.test(stdout));
});

test('every key of scene format 1 takes what it took, and has the same default', async () => {
  const keys = keysOf(JSON.parse(await tendril('schema')));
  for (const [path, was] of Object.entries(JSON.parse(read('scene-1/keys.json')))) {
    const key = keys[path];
    assert.deepEqual(was.takes.filter((form) => !key?.takes.includes(form)), [], path);
    assert.deepEqual((key.needs ?? []).filter((name) => !was.needs?.includes(name)), [], path);
    assert.deepEqual(key.default, was.default, path);
    assert.ok((key.minimum ?? -Infinity) <= (was.minimum ?? -Infinity), path);
    assert.ok((key.maximum ?? Infinity) >= (was.maximum ?? Infinity), path);
  }
});

test('golden record format 1 still names what changed', async (t) => {
  const file = copyOfScene(t, (text) => text.replace('[0, 900]', '[0, 600]'));
  await assert.rejects(tendril('test', file), ({ stdout }) => /ball: physics first/.test(stdout));
});

test('golden record format 1 proves an upgrade, and no change to the scene', async (t) => {
  const file = join(scratchFolder(t), 'scene.yaml');
  cpSync('tests/frozen/record-1', join(file, '..'), { recursive: true });
  const upgrade = () => tendril('test', file, '--upgrade', '--report', join(file, '../report'));
  writeFileSync(file, read('record-1/scene.yaml').replace('teal', 'navy'));
  await assert.rejects(upgrade(), ({ stdout }) => {
    assert.deepEqual(stdout.match(/\w+: same motion/g), ['gem: same motion']);
    return /^1 failed$/m.test(stdout);
  });
  writeFileSync(file, read('record-1/scene.yaml'));
  await upgrade();
  assert.match(await tendril('test', file), /^1 passed$/m);
});

test('draw list format 1 draws what it drew', async (t) => {
  const drawn = join(scratchFolder(t), 'drawn.png');
  await tendril('render', 'tests/frozen/draw-list-1/list.draw.json', '-o', drawn);
  // Renderer 1 had six pixels of the dashed stroke wrong, where it overlaps itself or bends.
  const comparison = ['tests/frozen/draw-list-1/picture.png', drawn, '--levels', '8', '--pixels', '6'];
  await assert.doesNotReject(tendril('diff', ...comparison));
});

// Any key that `was` has, with a value of the same type.
function hasShapeOf(was, now) {
  if (was === null || typeof was !== 'object') return typeof now === typeof was;
  return Object.keys(was).every((key) => now?.[key] !== undefined && hasShapeOf(was[key], now[key]));
}

test('a viewer of protocol 1 is understood, and hears what it heard', async (t) => {
  // It must stop writing before its folder is removed.
  t.after(() => server.stop());
  const server = await startServer([copyOfScene(t), '--tick', '0']);
  const viewer = await Viewer.connect(`${server.url}&protocol=1`);
  const expected = messagesIn('protocol-1/server.jsonl');
  const unheard = new Set(expected);
  const hear = (now) => expected.filter((was) => was.type === now.type && hasShapeOf(was, now));
  const check = (now) => hear(now).forEach((was) => unheard.delete(was));
  for (const { type } of expected) viewer.on(type, check);
  Object.values(viewer.last).forEach(check);
  const closed = once(viewer.socket, 'close').then(([, cause]) => `closed: ${cause}`);

  await until(() => viewer.last.picture);
  for (const message of messagesIn('protocol-1/viewer.jsonl')) viewer.send(message);
  const heardAll = until(() => unheard.size === 0 || viewer.socket.readyState > 1).catch(() => {});
  assert.equal(await Promise.race([closed, heardAll]), true, JSON.stringify([...unheard]));
});
