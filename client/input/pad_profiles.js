// Names a gamepad's buttons and axes as scenes do; sim/src/controls/actions.cpp lists the names.

/** @typedef {[string, number]} Reading a control, and its value from 0 to 1 */

const STICK_DEAD_ZONE = 0.2;
const BUTTON_DEAD_ZONE = 0.1;
const BUTTONS = [
  ...['a', 'b', 'x', 'y', 'left_bumper', 'right_bumper', 'left_trigger', 'right_trigger'],
  ...['select', 'start', 'stick_press', 'right_stick_press'],
  ...['dpad_up', 'dpad_down', 'dpad_left', 'dpad_right'],
];
const BUTTONS_BEFORE_DPAD = BUTTONS.indexOf('dpad_up');

/**
 * @param {Gamepad} pad
 * @returns {Reading[]}
 */
export function readPad(pad) {
  const readings = pad.mapping === 'standard' ? readStandard(pad) : readPlain(pad);
  // Hundredths keep a resting thumb quiet, and a recorded test short.
  return readings.map(([control, value]) => [control, Math.round(value * 100) / 100]);
}

/** @param {Gamepad} pad */
function readStandard({ buttons, axes }) {
  return [
    ...readButtons(buttons),
    ...readStick('stick', axes[0], axes[1]),
    ...readStick('right_stick', axes[2], axes[3]),
  ];
}

/**
 * A pad that the browser does not know. Its further axes are not read as a stick, because they may
 * be triggers, which rest at -1.
 * @param {Gamepad} pad
 */
function readPlain({ buttons, axes }) {
  const hasDpadButtons = buttons.length >= BUTTONS.length;
  return [
    ...readButtons(hasDpadButtons ? buttons : buttons.slice(0, BUTTONS_BEFORE_DPAD)),
    ...readStick('stick', axes[0], axes[1]),
    ...readHat(axes),
  ];
}

/**
 * @param {readonly GamepadButton[]} buttons
 * @returns {Reading[]}
 */
function readButtons(buttons) {
  return buttons
    .slice(0, BUTTONS.length)
    .map(({ value, pressed }, i) => [BUTTONS[i], live(value || Number(pressed), BUTTON_DEAD_ZONE)]);
}

/**
 * The dead zone is round, so that it does not bend a diagonal.
 * @param {string} name
 */
function readStick(name, x = 0, y = 0) {
  const length = Math.hypot(x, y);
  const gain = length > 0 ? live(length, STICK_DEAD_ZONE) / Math.min(length, 1) : 0;
  return directions(name, x * gain, y * gain);
}

/**
 * A d-pad comes as the last two of eight axes, or as the last of ten, which goes clockwise from up
 * at -1 in steps of 2/7 and rests above 1.
 * @param {readonly number[]} axes
 */
function readHat(axes) {
  if (axes.length === 8) return directions('dpad', Math.round(axes[6]), Math.round(axes[7]));
  if (axes.length !== 10) return [];
  const eighths = (axes[9] + 1) * 3.5;
  const pointsSomewhere = eighths < 7.5 && Math.abs(eighths - Math.round(eighths)) < 0.2;
  if (!pointsSomewhere) return [];
  const angle = (Math.round(eighths) * Math.PI) / 4;
  return directions('dpad', Math.round(Math.sin(angle)), -Math.round(Math.cos(angle)));
}

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @returns {Reading[]}
 */
function directions(name, x, y) {
  return Object.entries({ left: -x, right: x, up: -y, down: y }).map(([way, value]) => [
    `${name}_${way}`,
    live(value, 0),
  ]);
}

/**
 * Rises from 0 at the edge of the dead zone to 1.
 * @param {number} value
 * @param {number} deadZone
 */
function live(value, deadZone) {
  return value > deadZone ? Math.min((value - deadZone) / (1 - deadZone), 1) : 0;
}
