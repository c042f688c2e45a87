// usage: tendril schema | node tests/frozen/keys.mjs
//
// What a scene schema promises about each key, to be frozen with a new format.

import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

function gather(node, path, keys) {
  const key = (keys[path] ??= {});
  for (const name of ['default', 'minimum', 'maximum']) if (name in node) key[name] ??= node[name];
  const forms = [node.type, node.$ref?.split('/').at(-1), node.const, ...(node.enum ?? [])];
  key.takes = [...new Set([...(key.takes ?? []), ...forms.flat().filter(Boolean)])];
  if (node.required) key.needs = node.required;
  for (const form of node.anyOf ?? []) gather(form, path, keys);
  if (node.items) gather(node.items, path, keys);
  if (node.additionalProperties) gather(node.additionalProperties, `${path}.NAME`, keys);
  for (const [name, inner] of Object.entries(node.properties ?? {})) {
    gather(inner, `${path}.${name}`, keys);
  }
}

export function keysOf(schema) {
  const keys = {};
  gather(schema, 'scene', keys);
  for (const [name, node] of Object.entries(schema.definitions)) gather(node, name, keys);
  return keys;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const keys = Object.entries(keysOf(JSON.parse(await text(process.stdin))));
  console.log(`{\n${keys.map(([path, key]) => `"${path}": ${JSON.stringify(key)}`).join(',\n')}\n}`);
}
