// The npm package, installed from its tarball, beside the native command.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

import { run } from '../shipping/helpers.mjs';
import { GALLERY, REACH, bytesFrom, newProject, pack, tarball } from './helpers.mjs';

test('it weighs at most 400 kB', (t) => {
  t.diagnostic(`${statSync(tarball()).size} bytes`);
  assert.ok(statSync(tarball()).size <= 400_000);
});

test('in a new project', async (t) => {
  const project = newProject(t);
  writeFileSync(join(project, 'entry.js'), "export * from 'tendril';");
  const { TendrilError, load, memoryBytes } = await import(pathToFileURL(join(project, 'entry.js')));
  const packed = join(project, 'scene.tendril');
  const open = (file) => load(pack(file, packed));

  // First, while the memory has no room to hide a leak in.
  await t.test('memory stays level over 10,000 worlds', async () => {
    const scene = await open(REACH);
    const churn = (count) => {
      for (let i = 0; i < count; i++) {
        const world = scene.world();
        world.set('hero.at', [i % 600, 100]);
        assert.throws(() => world.set('hero.ta', 1));
        world.step();
        for (const read of i % 100 === 0 ? ['triangles', 'pixels', 'inspect'] : []) world[read]();
        world.free();
      }
      return memoryBytes();
    };
    // The hero has been everywhere by then.
    assert.equal(churn(1200), churn(10_000));
    scene.free();
  });

  for (const file of [...GALLERY, 'tests/frozen/pack-1/scene.yaml']) {
    await t.test(`${file} is the same at tick 600`, async () => {
      const world = (await open(file)).world();
      world.step(600);
      assert.deepEqual(world.inspect(), JSON.parse(bytesFrom('inspect', file, '--tick', 600)));
      assert.ok(bytesFrom('render', file, '--tick', 600, '-o', '-').equals(new Uint8Array(world.pixels().data.buffer)));
      world.free();
      world.scene.free();
    });
  }

  await t.test('a game drives a world, and reads it', async () => {
    const scene = await open('tests/games/blends.yaml');
    assert.deepEqual([scene.width, scene.height, scene.ids.at(-1)], [160, 96, 'weight']);
    const world = scene.world();
    world.set('weight.color', 'teal');
    world.set('weight.mass', 3);
    world.action('jump');
    world.key('KeyA', true);
    world.step(30);
    assert.deepEqual([world.advance(0.05), world.advance(9), world.tick], [3, 15, 48]);
    assert.ok(Math.abs(world.pulls('rope')[1].kg[1] + 3) < 0.1);
    assert.deepEqual(Object.keys(world.inspect(['weight']).objects), ['weight']);
    assert.deepEqual(world.points('weight'), [world.inspect().objects.weight.at]);
    world.pointer('down', world.locate([280, 120], { scale: 2 }), 4);
    world.pointer('up', undefined, 4);
    world.step();
    const grab = { type: 'grab', tick: 49, object: 'weight', other: null, pointer: 4, at: [140, 60], speed: 0 };
    assert.deepEqual(world.events(), [grab, { ...grab, type: 'release' }]);
    const { batches, leftOut } = world.triangles();
    assert.deepEqual([...new Set(batches.map(({ blend }) => blend)), ...leftOut], ['normal', 'multiply', 'screen', 'add']);
    assert.deepEqual([...scene.texture(0).data], [255, 255, 255, 255]);
    assert.equal(world.pixels({ scale: 0.5, only: 'rope' }).width, 80);

    const refuses = (call, message) => assert.throws(call, (error) => error instanceof TendrilError && message.test(error.message));
    refuses(() => world.set('weight.at', [1, 2]), /static: true/);
    refuses(() => world.set('weight.mass', undefined), /nan is not from/);
    refuses(() => world.step(0.5), /whole number/);
    refuses(() => world.pixels({ scale: 1000 }), /limit/);
    world.free();
    world.free();
    refuses(() => world.step(), /freed/);
    await assert.rejects(load(readFileSync(packed).subarray(0, 99)), /this pack is damaged/);
    await assert.rejects(load('scene.tendril'), /bytes of a pack/);
  });

  await t.test('it runs in a worker', async () => {
    const file = join(project, 'worker.js');
    writeFileSync(file, `import { parentPort, workerData } from 'node:worker_threads';
      import { load } from 'tendril';
      parentPort.postMessage((await load(workerData)).world().points('hero'));`);
    assert.deepEqual(await once(new Worker(file, { workerData: pack(REACH, packed) }), 'message'), [[[120, 150]]]);
  });

  await t.test('its types take good calls and refuse bad ones', () => {
    copyFileSync('tests/games/typed.ts', join(project, 'typed.ts'));
    const options = ['--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', '--module', 'nodenext'];
    run(resolve('node_modules/.bin/tsc'), [...options, 'typed.ts'], { cwd: project });
  });
});
