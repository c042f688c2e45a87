import assert from 'node:assert/strict';
import test from 'node:test';

import { readPad } from '../../client/input/pad_profiles.js';

function held(mapping, axes, values = []) {
  const buttons = values.map((value) => ({ value, pressed: value > 0.5 }));
  return Object.fromEntries(readPad({ mapping, axes, buttons }).filter(([, value]) => value !== 0));
}

test('a stick rises from the edge of a round dead zone to 1', () => {
  assert.deepEqual(held('standard', [0.14, -0.14, 0.19, 0]), {});
  assert.deepEqual(held('standard', [0.6, 0, 0, 1]), { stick_right: 0.5, right_stick_down: 1 });
  assert.deepEqual(held('standard', [-0.36, -0.48]), { stick_left: 0.3, stick_up: 0.4 });
  assert.deepEqual(held('', [1, 1]), { stick_right: 1, stick_down: 1 });
  assert.deepEqual(held('', [NaN]), {});
});

test('a trigger is analog', () => {
  assert.deepEqual(held('standard', [], [1, 0, 0, 0, 0, 0, 0.05, 0.55]), {
    a: 1,
    right_trigger: 0.5,
  });
});

test("a plain pad's hat is its d-pad, and its triggers at rest are nothing", () => {
  const hat = (value) => held('', [0, 0, -1, -1, 0, -1, 0, 0, 0, value]);
  assert.deepEqual(hat(-1), { dpad_up: 1 });
  assert.deepEqual(hat(-0.14286), { dpad_right: 1, dpad_down: 1 });
  assert.deepEqual(hat(0.71429), { dpad_left: 1 });
  for (const rest of [0, 1.28571, 3.28571]) assert.deepEqual(hat(rest), {});
  assert.deepEqual(held('', [0, 0, -1, 0, 0, -1, 1, -1]), { dpad_right: 1, dpad_up: 1 });
});
