// The tools that `tendril diff` is measured against. docs/performance.md says how to install them.

import { createRequire } from 'node:module';
import path from 'node:path';
import { root } from '../common.mjs';

const folder = path.resolve(process.env.DIFF_PEERS ?? path.join(root, 'build/diff-peers'));

export const peer = createRequire(path.join(folder, 'package.json'));
export const odiff = path.join(folder, `node_modules/@odiff/${process.platform}-${process.arch}/odiff`);
export const ODIFF_FOUND_DIFFERENCES = 22;
