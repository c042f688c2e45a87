// `./dev image` builds the image and then runs this. It needs port 8080.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';

import { scratchFolder, until } from '../browser/helpers/server.js';
import { Viewer } from '../browser/helpers/viewer.js';
import { Buildah, Engine } from './containers.mjs';
import { firstPicture } from './helpers.mjs';

const { BASE, ENGINE, IMAGE } = process.env;
const engine = ENGINE === 'buildah' ? new Buildah(IMAGE) : new Engine(ENGINE, IMAGE);
after(() => engine.close());

function project(t) {
  const folder = scratchFolder(t);
  chmodSync(folder, 0o777);
  return folder;
}

async function output(folder, args, entrypoint) {
  const child = engine.start(folder, args, entrypoint);
  const ended = [text(child.stdout), text(child.stderr), once(child, 'exit')];
  const [out, errors, [status]] = await Promise.all(ended);
  assert.equal(status, 0, out + errors);
  return out;
}

test('it is at most 15 MB above its base, and has no compiler', async (t) => {
  const megabytes = (engine.bytesOf(IMAGE) - engine.bytesOf(BASE)) / 1e6;
  t.diagnostic(`${megabytes.toFixed(1)} MB above ${BASE}, by ${ENGINE}`);
  assert.ok(megabytes > 1 && megabytes <= 15, `${megabytes} MB`);
  const search = 'for name in tendril cc c++ gcc clang as ld; do command -v $name || :; done';
  assert.equal(await output(project(t), ['-c', search], 'sh'), '/usr/bin/tendril\n');
});

test('it has portable physics, and as many threads as its quota has cores', async (t) => {
  const info = JSON.parse(await output(project(t), ['info']));
  assert.deepEqual([info.portable_physics, info.threads], [true, 1]);
});

test('it serves the gallery behind a token, is healthy, and stops on SIGTERM', async (t) => {
  const child = engine.start(project(t), []);
  const exited = once(child, 'exit');
  let signalledAt;
  try {
    const [link] = await once(createInterface(child.stdout), 'line');
    assert.match(link, /^http:\/\/localhost:8080\/\?token=\w{32}$/);
    assert.ok((await firstPicture(link.replace('localhost', '127.0.0.1'))).hello.scenes.length > 5);
    assert.equal((await fetch('http://127.0.0.1:8080/')).status, 403);
    engine.checkHealth();
  } finally {
    signalledAt = Date.now();
    engine.terminate();
  }
  assert.equal((await exited)[0], 0);
  t.diagnostic(`stopped in ${Date.now() - signalledAt} ms`);
  assert.throws(() => engine.checkHealth());
});

test('it follows a scene that is saved through the bind mount', async (t) => {
  const folder = project(t);
  const save = (id) => {
    writeFileSync(join(folder, 'new'), `{size: [8, 8], objects: [{kind: sky, id: ${id}}]}`);
    renameSync(join(folder, 'new'), join(folder, 'a.yaml'));
  };
  save('before');
  const child = engine.start(folder, ['serve', 'a.yaml']);
  const exited = once(child, 'exit');
  try {
    const [link] = await once(createInterface(child.stdout), 'line');
    const viewer = await Viewer.connect(link.replace('localhost', '127.0.0.1'));
    await until(() => viewer.last.scene?.objects[0] === 'before');
    save('after');
    await assert.doesNotReject(until(() => viewer.last.scene.objects[0] === 'after'));
  } finally {
    engine.terminate();
    await exited;
  }
});

test("it passes the gallery's golden images, and makes a project of one's own", async (t) => {
  const folder = project(t);
  cpSync('scenes', join(folder, 'scenes'), { recursive: true });
  assert.match(await output(folder, ['test']), /passed/);
  await output(folder, ['new', 'cave']);
  assert.ok(existsSync(join(folder, 'cave/golden/scene/pull-40.png')));
});
