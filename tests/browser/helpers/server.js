// Runs the tendril binary, whose path is in TENDRIL.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export const TENDRIL = resolve(process.env.TENDRIL ?? 'build/release/tendril');
export const PATIENCE_MS = 90_000;

// Tokens and edits of test runs stay out of the user's own state folder.
process.env.XDG_STATE_HOME = mkdtempSync(join(tmpdir(), 'tendril-state-'));
const { XDG_STATE_HOME: stateFolder } = process.env;
process.on('exit', () => rmSync(stateFolder, { recursive: true, force: true }));

/** Rejects if the command fails. */
export async function tendril(...args) {
  return (await promisify(execFile)(TENDRIL, args, { maxBuffer: 1 << 28 })).stdout;
}

/** Starts `tendril serve` on a free port. `launcher` is a command that runs it. */
export async function startServer(args, { launcher = [], env = {}, binary = TENDRIL, cwd } = {}) {
  const port = args.includes('--port') ? [] : ['--port', '0'];
  const [command, ...rest] = [...launcher, binary, 'serve', ...port, ...args];
  const child = spawn(command, rest, { cwd, env: { ...process.env, ...env } });
  const exited = once(child, 'exit');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const links = [];
  for await (const line of createInterface(child.stdout)) if (links.push(line) === 2) break;
  if (links.length < 2) throw new Error(`serve exited with ${(await exited)[0]}: ${errors}`);
  const stop = async () => {
    child.kill('SIGTERM');
    return (await exited)[0];
  };
  return { url: links[0], viewUrl: links[1], pid: child.pid, stop };
}

/** As `startServer`, until the end of the test `t`. */
export async function serve(t, args, options) {
  const server = await startServer(args, options);
  t.after(server.stop);
  return server;
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'tendril-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeScene(t, text, name = 'scene.yaml') {
  const file = join(scratchFolder(t), name);
  writeFileSync(file, text);
  return file;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Waits for `check` to give something truthy, and returns that. */
export async function until(check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${check}`);
}
