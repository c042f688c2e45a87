import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const tendril = process.env.TENDRIL ?? path.join(root, 'build/release/tendril');
export const demo = path.join(root, 'scenes/demo.yaml');

/** @param {(folder: string) => void | Promise<void>} work */
export async function inScratchFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tendril-bench-'));
  try {
    await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
