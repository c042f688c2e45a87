// Seeded draw lists that use all of the format that a browser's canvas has.

const SIZE = 256;
const OPERATIONS = `source-over source-in source-out source-atop destination-over destination-in
  destination-out destination-atop copy xor lighter multiply screen lighten`.split(/\s+/);

// `images` names pictures of 64 px or so that lie beside the list.
export function randomList(seed, images) {
  let state = seed;
  const unit = () => {
    let z = (state = (state + 0x9e3779b9) | 0);
    z = Math.imul(z ^ (z >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * unit();
  const pick = (choices) => choices[Math.floor(unit() * choices.length)];
  const times = (count, make) => Array.from({ length: Math.floor(count) }, make);
  const maybe = (chance, make) => (unit() < chance ? make() : []);
  const point = () => [between(-20, SIZE + 20), between(-20, SIZE + 20)];
  const box = () => [...point(), between(-150, 150), between(-150, 150)];
  const angles = () => [between(-7, 7), between(-7, 7), unit() < 0.5];
  const colour = () => `rgba(${times(3, () => Math.floor(between(0, 256)))},${pick([1, 1, 0.4, 0.8])})`;
  const stops = () => times(between(1, 6), () => [pick([0, 1, unit(), unit(), unit()]), colour()]);
  const matrix = (shift) => {
    const [angle, x, y] = [between(-3, 3), between(0.75, 1.5) * pick([1, -1]), between(0.75, 1.5)];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [x * cos, x * sin, -y * sin + between(-0.2, 0.2), y * cos, shift, shift];
  };

  const paint = () =>
    pick([
      colour,
      colour,
      () => ({ linear: [...point(), ...point()], stops: stops() }),
      () => ({ radial: [...point(), between(0, 60), ...point(), between(0, 250)], stops: stops() }),
      () => ({
        pattern: pick(images),
        repeat: pick(['repeat', 'repeat', 'repeat-x', 'repeat-y', 'no-repeat']),
        transform: matrix(between(0, 150)),
      }),
    ])();
  const segment = () =>
    pick([
      () => ['lineTo', ...point()],
      () => ['quadraticCurveTo', ...point(), ...point()],
      () => ['bezierCurveTo', ...point(), ...point(), ...point()],
      () => ['arc', ...point(), between(12, 80), ...angles()],
      () => ['ellipse', ...point(), between(25, 80), between(25, 80), between(0, 3), ...angles()],
      () => ['arcTo', ...point(), ...point(), between(12, 30)],
      () => ['rect', ...box()],
    ])();
  const path = () => [
    ['beginPath'],
    ['moveTo', ...point()],
    ...times(between(2, 5), segment),
    ...maybe(0.3, () => [['closePath']]),
  ];
  const rule = () => pick(['nonzero', 'evenodd']);
  const pen = () => [
    ['strokeStyle', paint()],
    ['lineWidth', between(2, 16)],
    ['lineCap', pick(['butt', 'round', 'square'])],
    ['lineJoin', pick(['miter', 'round', 'bevel'])],
    ['miterLimit', between(1, 10)],
  ];
  // Chromium measures curves coarsely, so its dashes drift along a long one.
  const dashedLines = () => [
    ['setLineDash', times(between(1, 5), () => between(3, 30))],
    ['lineDashOffset', between(-50, 50)],
    ['beginPath'],
    ...times(between(2, 6), () => ['lineTo', ...point()]),
    ...maybe(0.5, () => [['closePath']]),
    ['stroke'],
  ];
  const drawing = () =>
    pick([
      () => [['fillStyle', paint()], ...path(), ['fill', rule()]],
      () => [['fillStyle', paint()], ['fillRect', ...box()]],
      () => [...pen(), ...path(), ['stroke']],
      () => [...pen(), ...dashedLines()],
      () => [...pen(), ['strokeRect', ...box()]],
      () => [['drawImage', pick(images), ...point(), between(60, 200), between(60, 200)]],
      () => [['drawImage', pick(images), ...times(4, () => between(8, 30)), ...point(), 90, -70]],
    ])();
  const step = () => [
    ['save'],
    ...maybe(0.5, () => [['transform', ...matrix(SIZE / 2)], ['translate', -SIZE / 2, -SIZE / 2]]),
    ...maybe(0.3, () => [...path(), ['clip', rule()]]),
    ...maybe(0.1, () => [...path(), ['clip', rule()]]),
    ...maybe(0.3, () => [['globalAlpha', unit()]]),
    ...maybe(0.3, () => [['globalCompositeOperation', pick(OPERATIONS)]]),
    ...maybe(0.2, () => [['imageSmoothingEnabled', false]]),
    ...drawing(),
    ...maybe(0.05, () => [['clearRect', ...box()]]),
    ['restore'],
  ];
  return {
    tendril_draw: 1,
    width: SIZE,
    height: SIZE,
    images: Object.fromEntries(images.map((name) => [name, `${name}.png`])),
    commands: times(6, step).flat(),
  };
}
