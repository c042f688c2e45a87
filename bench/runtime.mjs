// usage: node bench/runtime.mjs [SCENE...]
//
// Times a step with its triangles, natively and in WebAssembly. Run `./dev build` and `./dev web` first.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { load } from '../build/npm/tendril.js';
import { GALLERY, buildNative, pack } from '../tests/games/helpers.mjs';
import { run } from '../tests/shipping/helpers.mjs';

const WARM_TICKS = 120;
const FRAMES = 10;

const folder = mkdtempSync(join(tmpdir(), 'tendril-'));
const native = buildNative('tests/games/play.c', join(folder, 'play'));
const packed = join(folder, 'scene.tendril');

function timeInWasm(scene) {
  const world = scene.world();
  world.step(WARM_TICKS);
  const times = Array.from({ length: 10 }, () => {
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) {
      world.step();
      world.triangles();
    }
    return (performance.now() - start) / FRAMES;
  });
  const triangles = world.triangles().indices.length / 3;
  world.free();
  return [Math.min(...times), triangles];
}

console.log('| scene | triangles | native, ms | WebAssembly, ms | ratio |\n|---|---:|---:|---:|---:|');
for (const file of process.argv.length > 2 ? process.argv.slice(2) : GALLERY) {
  const scene = await load(pack(file, packed));
  timeInWasm(scene); // until the optimising compiler has been through it
  const [wasmMs, triangles] = timeInWasm(scene);
  const nativeMs = Number(run(native, [packed, WARM_TICKS, FRAMES]).split('\n')[1]);
  console.log(`| ${file} | ${triangles} | ${[nativeMs, wasmMs, wasmMs / nativeMs].map((n) => n.toFixed(2)).join(' | ')} |`);
}
rmSync(folder, { recursive: true });
