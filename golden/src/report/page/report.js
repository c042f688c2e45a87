// Turns each row of pictures into a viewer. Its panes share one zoom and one centre.

const MODES = ['side by side', 'wipe', 'blink', 'difference'];
const MOST_ZOOM = 64;

/**
 * @param {string} label
 * @param {() => void} act
 */
function button(label, act) {
  const element = document.createElement('button');
  element.textContent = label;
  element.addEventListener('click', act);
  return element;
}

/**
 * Null if the picture is linked from a file, whose pixels a browser keeps from scripts.
 * @param {HTMLImageElement} image
 */
function pixelsOf(image) {
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
  try {
    context?.drawImage(image, 0, 0);
    return context?.getImageData(0, 0, image.naturalWidth, image.naturalHeight) ?? null;
  } catch {
    return null;
  }
}

/**
 * @param {ImageData | null} pixels
 * @param {number} x
 * @param {number} y
 */
function colorAt(pixels, x, y) {
  if (!pixels || x >= pixels.width || y >= pixels.height) return '?';
  const first = 4 * (y * pixels.width + x);
  const rgba = [...pixels.data.subarray(first, first + 4)];
  // A canvas holds translucent colours premultiplied, which rounds them.
  const rough = rgba[3] < 255 ? '≈' : '';
  return `${rough}#${rgba.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}

class Viewer {
  /** @param {HTMLElement} row */
  constructor(row) {
    this.row = row;
    this.images = [...row.querySelectorAll('img')];
    this.width = Math.max(...this.images.map((image) => image.naturalWidth));
    this.height = Math.max(...this.images.map((image) => image.naturalHeight));
    this.centre = { x: this.width / 2, y: this.height / 2 };
    /** @type {number | null} Null fits the pane. */
    this.zoom = null;
    /** @type {(ImageData | null)[]} */
    this.pixels = [];
    this.readout = document.createElement('output');
    this.modeButtons = this.images.length < 3 ? [] : MODES.map((mode) => button(mode, () => this.show(mode)));

    row.style.setProperty('--aspect', String(Math.max(this.width / this.height, 4 / 3)));
    row.before(this.toolbar());
    row.addEventListener('pointermove', (event) => this.point(event));
    row.addEventListener('dblclick', (event) => this.zoomBy(event.shiftKey ? 0.25 : 4, event));
    row.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    this.show(MODES[0]);
    new ResizeObserver(() => this.place()).observe(row);
  }

  toolbar() {
    const tools = document.createElement('div');
    tools.className = 'tools';
    const zooms = [
      button('fit', () => this.look(null, { x: this.width / 2, y: this.height / 2 })),
      button('1:1', () => this.look(1, this.centre)),
      button('−', () => this.zoomBy(0.5)),
      button('+', () => this.zoomBy(2)),
    ];
    if (this.modeButtons.length > 0) zooms[0].className = 'gap';
    const worst = this.row.parentElement?.querySelector('p')?.textContent?.match(/at \((\d+), (\d+)\)/);
    if (worst) {
      const centre = { x: Number(worst[1]) + 0.5, y: Number(worst[2]) + 0.5 };
      zooms.push(button('worst pixel', () => this.look(16, centre)));
    }
    this.readout.textContent = 'drag to pan; double-click or Ctrl + wheel to zoom';
    tools.append(...this.modeButtons, ...zooms, this.readout);
    return tools;
  }

  /** @param {string} mode */
  show(mode) {
    this.row.dataset.mode = mode;
    for (const each of this.modeButtons) each.ariaPressed = String(each.textContent === mode);
    this.place();
  }

  /** @param {MouseEvent} [event] The pane under it, if any; else the first that is shown. */
  paneBox(event) {
    const under = event?.target instanceof Element ? event.target.closest('.pane') : null;
    const panes = under ? [under] : [...this.row.querySelectorAll('.pane')];
    return (panes.find((pane) => pane.clientWidth > 0) ?? this.row).getBoundingClientRect();
  }

  scale() {
    const box = this.paneBox();
    const fit = Math.min(box.width / this.width, box.height / this.height);
    return this.zoom ?? (fit > 1 ? Math.floor(fit) : fit);
  }

  place() {
    const box = this.paneBox();
    const scale = this.scale();
    const left = Math.round(box.width / 2 - this.centre.x * scale);
    const top = Math.round(box.height / 2 - this.centre.y * scale);
    this.row.style.setProperty('--view', `translate(${left}px, ${top}px) scale(${scale})`);
    this.row.style.setProperty('--rendering', scale >= 1 ? 'pixelated' : 'auto');
  }

  /**
   * @param {number | null} zoom
   * @param {{x: number, y: number}} centre
   */
  look(zoom, centre) {
    this.zoom = zoom;
    this.centre = centre;
    this.place();
  }

  /** @param {MouseEvent} event */
  pictureAt(event) {
    const box = this.paneBox(event);
    return {
      x: this.centre.x + (event.clientX - box.left - box.width / 2) / this.scale(),
      y: this.centre.y + (event.clientY - box.top - box.height / 2) / this.scale(),
    };
  }

  /**
   * @param {number} factor
   * @param {MouseEvent} [event] What is under it stays there.
   */
  zoomBy(factor, event) {
    const zoom = Math.min(Math.max(this.scale() * factor, 1 / MOST_ZOOM), MOST_ZOOM);
    const fixed = event ? this.pictureAt(event) : this.centre;
    const kept = this.scale() / zoom;
    this.look(zoom, {
      x: fixed.x + (this.centre.x - fixed.x) * kept,
      y: fixed.y + (this.centre.y - fixed.y) * kept,
    });
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(2 ** (-event.deltaY / 200), event);
  }

  /** @param {PointerEvent} event */
  point(event) {
    if (event.buttons === 1) {
      const [across, down] = [event.movementX / this.scale(), event.movementY / this.scale()];
      this.look(this.zoom, { x: this.centre.x - across, y: this.centre.y - down });
    }
    this.row.style.setProperty('--wipe', `${event.clientX - this.paneBox(event).left}px`);
    const [x, y] = Object.values(this.pictureAt(event)).map(Math.floor);
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    if (this.pixels.length === 0) this.pixels = this.images.slice(0, 2).map(pixelsOf);
    const colors = this.pixels.map((pixels, i) => `${this.images[i].alt} ${colorAt(pixels, x, y)}`);
    this.readout.textContent = `(${x}, ${y}) ${colors.join(', ')}`;
  }
}

/** @param {HTMLImageElement} image */
function loaded(image) {
  return image.complete || new Promise((done) => image.addEventListener('load', done));
}

for (const row of document.querySelectorAll('div.pictures')) {
  if (row instanceof HTMLElement) {
    Promise.all([...row.querySelectorAll('img')].map(loaded)).then(() => new Viewer(row));
  }
}
