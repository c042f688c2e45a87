// usage: node scripts/layers.mjs [ROOT]
//
// Fails unless includes and imports point one way: between modules, and between the folders of each.

import fs from 'node:fs';
import path from 'node:path';

// In these folders an entry may use only those before it. Elsewhere any order will do, but no circle.
const ORDERS = {
  '': ['support', 'raster', 'sim', 'runtime', 'authoring', 'golden', 'server', 'cli', 'client'],
  'sim/src': ['geometry', 'document', 'fields', 'physics', 'controls', 'assets', 'model', 'view',
    'world', 'inspect', 'parts', 'kinds', 'load', 'pack', 'files'],
};

// What the order would allow, and the design does not.
const FORBIDDEN = [
  [/^sim\/src\/(parts|kinds)\//, /^sim\/src\/world\//, 'an effect does not see the stepping'],
  [/^(?!sim\/src\/kinds\/)/, /^sim\/src\/kinds\/(?!registry\.h)/, 'only the list of kinds is seen from outside'],
  [/^sim\/src\/load\//, /^sim\/src\/kinds\//, 'the loader is given the kinds'],
  [/^sim\/src\/(?!files\/)/, /^support\/src\/system\/|^raster\/src\/formats\//, 'only files/ has files, codecs and threads'],
  [/^(?!sim\/src\/physics\/)/, /^box2d\//, 'only physics/ sees Box2D'],
];

const root = process.argv[2] ?? '.';
const sources = ORDERS['']
  .filter((module) => fs.existsSync(path.join(root, module)))
  .flatMap((module) => fs.readdirSync(path.join(root, module), { recursive: true }).map((name) => `${module}/${name}`))
  .filter((file) => /\.(cpp|h|js)$/.test(file));
const known = new Set(sources);

/** @param {string} file @returns {string[]} What it uses, by its path from the root if it is ours. */
function usesOf(file) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  return [...text.matchAll(/^#include [<"](.+)[>"]|\bfrom '(\..+)';$/gm)].map(([, header, script]) =>
    script ? path.join(path.dirname(file), script)
      : sources.find((source) => header.startsWith('tendril/') && source.endsWith(`/include/${header}`)) ?? header);
}

const problems = [];
/** Arrows between the entries of one folder, each with an example. @type {Map<string, Map<string, string>>} */
const arrows = new Map();

/** @param {string} file @param {string} used */
function note(file, used) {
  // A header and its source are one entry.
  const [from, to] = [file, used].map((name) => name.replace(/\.\w+$/, '').split('/'));
  const depth = from.findIndex((part, i) => part !== to[i]);
  if (depth < 0 || (depth === from.length - 1 && depth === to.length - 1)) return;
  const order = ORDERS[from.slice(0, depth).join('/')];
  if (order && !(order.includes(to[depth]) && order.indexOf(to[depth]) < order.indexOf(from[depth]))) {
    problems.push(`${file} uses ${used}, but ${to[depth]} does not come before ${from[depth]}`);
  }
  const [tail, head] = [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
  arrows.set(tail, (arrows.get(tail) ?? new Map()).set(head, `${file} uses ${used}`));
}

/** @type {Set<string>} */
const cleared = new Set();

/** @param {string[]} trail */
function findCircles(trail) {
  const last = trail[trail.length - 1];
  if (cleared.has(last)) return;
  for (const next of arrows.get(last)?.keys() ?? []) {
    if (!trail.includes(next)) {
      findCircles([...trail, next]);
      continue;
    }
    const circle = [...trail.slice(trail.indexOf(next)), next];
    problems.push(`a circle: ${circle.slice(1).map((head, i) => arrows.get(circle[i])?.get(head)).join('; ')}`);
  }
  cleared.add(last);
}

for (const file of sources) {
  for (const used of usesOf(file)) {
    for (const [from, to, rule] of FORBIDDEN) {
      if (from.test(file) && to.test(used)) problems.push(`${file} uses ${used}, but ${rule}`);
    }
    if (known.has(used)) note(file, used);
  }
}
for (const start of arrows.keys()) findCircles([start]);

console.error(problems.length > 0 ? problems.join('\n') : `layers: ${sources.length} files point one way`);
process.exitCode = problems.length > 0 ? 1 : 0;
