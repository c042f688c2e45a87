// Runs in the page: draws a list with the browser's own canvas, and compares it with our PNG.

export async function differenceFromCanvas({ list, ours }) {
  const decode = async (url) => createImageBitmap(await (await fetch(url)).blob());
  // An element, because Chromium does not anti-alias an OffscreenCanvas's clips.
  const newContext = () =>
    Object.assign(document.createElement('canvas'), {
      width: list.width,
      height: list.height,
    }).getContext('2d', { willReadFrequently: true });
  const images = {};
  for (const [name, url] of Object.entries(list.images ?? {})) images[name] = await decode(url);

  const context = newContext();
  const paintOf = (paint) => {
    if (typeof paint === 'string') return paint;
    if (paint.pattern) {
      const pattern = context.createPattern(images[paint.pattern], paint.repeat ?? 'repeat');
      if (paint.transform) pattern.setTransform(new DOMMatrix(paint.transform));
      return pattern;
    }
    const gradient = paint.linear
      ? context.createLinearGradient(...paint.linear)
      : context.createRadialGradient(...paint.radial);
    for (const stop of paint.stops) gradient.addColorStop(...stop);
    return gradient;
  };
  for (const [name, ...values] of list.commands) {
    if (name === 'drawImage') context.drawImage(images[values[0]], ...values.slice(1));
    else if (typeof context[name] === 'function') context[name](...values);
    else context[name] = name.endsWith('Style') ? paintOf(values[0]) : values[0];
  }

  const other = newContext();
  other.drawImage(await decode(ours), 0, 0);
  const [a, b] = [context, other].map((c) => c.getImageData(0, 0, list.width, list.height).data);
  let [sum, far] = [0, 0];
  for (let i = 0; i < a.length; i += 4) {
    // Premultiplied, since the colour of a nearly transparent pixel means little.
    let worst = Math.abs(a[i + 3] - b[i + 3]);
    for (let c = i; c < i + 3; c++) {
      worst = Math.max(worst, Math.abs(a[c] * a[i + 3] - b[c] * b[i + 3]) / 255);
    }
    sum += worst;
    far += worst > 64;
  }
  const pixels = a.length / 4;
  const theirs = context.canvas.toDataURL().split(',')[1];
  return { meanLevels: sum / pixels, farShare: far / pixels, theirs };
}
