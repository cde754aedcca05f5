// The canvas. Each of its pixels covers a whole number of the screen's pixels, so it is crisp at
// any size and density. Its resolution is limited, so that redrawing all of it is quick.

const MAX_PIXELS = 1.2e6;
const MIN_WIDTH = 240;
const MIN_HEIGHT = 160;

/**
 * @param {number} width in the screen's pixels
 * @param {number} height
 */
function magnification(width, height) {
  const maxScale = Math.min(width / MIN_WIDTH, height / MIN_HEIGHT);
  const wanted = Math.ceil(Math.sqrt((width * height) / MAX_PIXELS));
  return maxScale < 1 ? maxScale : Math.min(wanted, Math.floor(maxScale));
}

export class Display {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.container = /** @type {HTMLElement} */ (canvas.parentElement);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.isBlank = true;
    this.fit();
  }

  // Sizes the canvas to fill its container, which clears it. In a hidden frame the container has no
  // size.
  fit() {
    const { canvas } = this;
    const box = this.container.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((size) => Math.round(size * devicePixelRatio));
    const scale = magnification(width, height);
    const fitting = (/** @type {number} */ size) => (scale ? Math.floor(size / scale) : 0);
    canvas.width = Math.max(MIN_WIDTH, fitting(width) & ~1);
    canvas.height = Math.max(MIN_HEIGHT, fitting(height));
    canvas.style.width = `${(canvas.width * scale) / devicePixelRatio}px`;
    canvas.style.height = `${(canvas.height * scale) / devicePixelRatio}px`;
    this.isBlank = true;
  }

  /** @param {() => void} onChange called when the container or the density changes, or the picture is lost */
  watch(onChange) {
    const watchDensity = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", onChange, { once: true });
      query.addEventListener("change", watchDensity, { once: true });
    };
    watchDensity();
    this.canvas.addEventListener("contextrestored", onChange);
    new ResizeObserver(onChange).observe(this.container);
  }

  /**
   * @param {ArrayBuffer} memory
   * @param {number} address of the pixels
   * @param {number[]} patch where they go
   */
  show(memory, address, [left, top, width, height]) {
    const pixels = new Uint8ClampedArray(memory, address, width * height * 4);
    this.context.putImageData(new ImageData(pixels, width), left, top);
    this.isBlank = false;
  }

  /** @param {PointerEvent} event */
  pixelAt(event) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    return [event.clientX - box.left, event.clientY - box.top].map((place) => Math.floor(place * scale));
  }
}
