// usage: node scripts/tidy.mjs BUILD_DIR JOBS FILE...
//
// Runs clang-tidy on the named sources, and on a source that includes each named header. A source
// is skipped if the very same inputs have passed before, in this checkout or any other.

import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** @typedef {{directory: string, command: string, file: string}} Unit */

const TIDY = 'clang-tidy-22';
const root = process.cwd();
const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache');
const stamps = path.join(cache, 'tendril', 'tidy');
const [buildDir, jobs, ...names] = process.argv.slice(2);

/** @param {string | Buffer} data */
const hash = (data) => createHash('sha256').update(data).digest('hex');

/** @type {Map<string, string>} */
const fileHashes = new Map();

/** @param {string} file */
function hashOfFile(file) {
  if (!fileHashes.has(file)) fileHashes.set(file, hash(fs.readFileSync(file)));
  return fileHashes.get(file);
}

/**
 * The files that each source reads. One that cannot be preprocessed is left out.
 * @param {Unit[]} units
 */
function scanIncludes(units) {
  const database = path.join(buildDir, `tidy-${process.pid}.json`);
  fs.writeFileSync(database, JSON.stringify(units));
  const scan = spawnSync('clang-scan-deps-22', ['-compilation-database', database, '-j', jobs], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  fs.rmSync(database);
  if (scan.error) throw scan.error;
  const rules = scan.stdout.replaceAll('\\\n', '').split('\n').filter(Boolean);
  const lists = rules.map((rule) => rule.trim().split(/(?<!\\) +/).slice(1));
  const files = lists.map((list) => list.map((file) => path.resolve(file.replaceAll('\\ ', ' '))));
  return new Map(files.map((list) => [list[0], list]));
}

/** @param {string} file */
function configsOver(file) {
  const configs = [];
  for (let folder = path.dirname(file); folder.startsWith(root); folder = path.dirname(folder)) {
    configs.push(path.join(folder, '.clang-tidy'));
  }
  return configs.filter((config) => fs.existsSync(config));
}

/**
 * @param {Unit} unit
 * @param {string[]} included
 */
function stampOf(unit, included) {
  const inputs = [...configsOver(unit.file), ...included].map((file) => [file, hashOfFile(file)]);
  return path.join(stamps, hash([tidyVersion, unit.command, inputs].join().replaceAll(root, '')));
}

/**
 * @param {Unit} unit
 * @returns {Promise<boolean>}
 */
function passes(unit) {
  return new Promise((resolve) => {
    execFile(TIDY, ['--quiet', '-p', buildDir, unit.file], { maxBuffer: 2 ** 28 }, (error, out) => {
      if (error) console.error(out || error.message);
      resolve(!error);
    });
  });
}

const tidyVersion = execFileSync(TIDY, ['--version'], { encoding: 'utf8' }).match(/version.*/);
const wanted = names.map((name) => path.resolve(name));
/** @type {Unit[]} */
const all = JSON.parse(fs.readFileSync(path.join(buildDir, 'compile_commands.json'), 'utf8'));
const ours = all.filter((unit) => !unit.file.startsWith(path.resolve(buildDir)));
const chosen = new Set(ours.filter((unit) => wanted.includes(unit.file)));
const includes = scanIncludes(wanted.some((file) => file.endsWith('.h')) ? ours : [...chosen]);

for (const file of wanted) {
  const reads = (/** @type {Unit} */ unit) => unit.file === file || includes.get(unit.file)?.includes(file);
  const unit = [...chosen].find(reads) ?? ours.find(reads);
  if (unit) chosen.add(unit);
  else console.error(`${path.relative(root, file)} is in no target of this build, so not checked`);
}

fs.mkdirSync(stamps, { recursive: true });
const queue = [...chosen];
let skipped = 0;
let failed = 0;

async function work() {
  for (let unit = queue.shift(); unit; unit = queue.shift()) {
    const included = includes.get(unit.file);
    const stamp = included && stampOf(unit, included);
    if (stamp && fs.existsSync(stamp)) skipped += 1;
    else if (!(await passes(unit))) failed += 1;
    else if (stamp) fs.writeFileSync(stamp, '');
  }
}

await Promise.all(Array.from({ length: Number(jobs) }, work));
console.error(`clang-tidy: ${chosen.size} sources, ${skipped} passed before, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
