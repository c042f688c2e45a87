// Runs an image as strictly as a user might: as a stranger without a home, on a read-only root,
// with a quota of one core, and with the command as process 1.

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';

import { run } from './helpers.mjs';

const USER = '12345:12345';

/** Docker and Podman. */
export class Engine {
  constructor(program, image) {
    this.program = program;
    this.image = image;
    this.name = `tendril-check-${process.pid}`;
    const [details] = JSON.parse(run(program, ['image', 'inspect', image]));
    this.healthCheck = (details.Config.Healthcheck ?? details.Healthcheck).Test.slice(1);
  }

  bytesOf(image) {
    return JSON.parse(run(this.program, ['image', 'inspect', image]))[0].Size;
  }

  start(folder, args, entrypoint) {
    const flags = `--rm --name ${this.name} --user ${USER} --read-only --cpus 1`.split(' ');
    if (entrypoint) flags.push('--entrypoint', entrypoint);
    flags.push('-p', '127.0.0.1:8080:8080', '-v', `${folder}:/project`);
    return spawn(this.program, ['run', ...flags, this.image, ...args]);
  }

  checkHealth() {
    run(this.program, ['exec', this.name, ...this.healthCheck]);
  }

  terminate() {
    run(this.program, ['kill', '--signal', 'TERM', this.name]);
  }

  close() {}
}

// The quota is only a file that says so, and the network is this machine's.
const CONFINE = `
  root=$1 folder=$2; shift 2
  mount --bind "$root" "$root"
  mount -o remount,bind,ro "$root"
  mount -t proc proc "$root/proc"
  mount -t tmpfs none "$root/sys"
  mkdir -p "$root/sys/fs/cgroup"
  echo 100000 100000 >"$root/sys/fs/cgroup/cpu.max"
  mount --bind "$folder" "$root/project"
  exec chroot --userspec=${USER} "$root" "$@"`;

/** `buildah run` ignores most of an image's settings, so this reads and applies them. */
export class Buildah {
  constructor(image) {
    this.config = this.inspect(image).Docker.config;
    this.container = this.buildah('from', '--pull-never', image);
    this.root = this.buildah('mount', this.container);
  }

  buildah(...args) {
    return run('buildah', ['--storage-driver', 'vfs', ...args]).trim();
  }

  inspect(image) {
    return JSON.parse(this.buildah('inspect', '--type', 'image', image));
  }

  bytesOf(image) {
    return JSON.parse(this.inspect(image).Manifest).layers.reduce((sum, { size }) => sum + size, 0);
  }

  start(folder, args, entrypoint) {
    const { Cmd, Entrypoint, Env, WorkingDir } = this.config;
    const command = [entrypoint ?? Entrypoint, args.length > 0 ? args : Cmd].flat();
    const confined = ['sh', '-euc', CONFINE, 'sh', this.root, folder];
    const settings = ['env', '-i', '-C', WorkingDir, ...Env];
    const apart = ['--mount', '--pid', '--kill-child'];
    return (this.outside = spawn('unshare', [...apart, ...confined, ...settings, ...command]));
  }

  checkHealth() {
    run('chroot', [`--userspec=${USER}`, this.root, ...this.config.Healthcheck.Test.slice(1)]);
  }

  terminate() {
    const { pid } = this.outside;
    process.kill(parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')), 'SIGTERM');
  }

  close() {
    this.buildah('rm', this.container);
  }
}
