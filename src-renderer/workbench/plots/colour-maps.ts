// A byte's colour in an image, as the four bytes of a pixel.

function ramp(...stops: [red: number, green: number, blue: number][]): Uint32Array {
  const bytes = new Uint8ClampedArray(4 * 256).fill(255);
  for (let value = 0; value < 256; value++) {
    const place = (value / 256) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(place)], stops[Math.floor(place) + 1]];
    bytes.set(
      from.map((part, i) => part + (to[i] - part) * (place % 1)),
      4 * value,
    );
  }
  return new Uint32Array(bytes.buffer);
}

// Each changes steadily in lightness, from the panel's own colour, so it reads the same without colour vision.
export const COLOUR_MAPS = {
  light: {
    loudness: ramp([255, 255, 255], [190, 216, 230], [74, 144, 186], [28, 66, 128], [12, 14, 40]),
    swing: ramp([20, 78, 140], [120, 170, 208], [250, 250, 250], [240, 170, 100], [160, 70, 10]),
  },
  dark: {
    loudness: ramp([18, 26, 36], [32, 66, 110], [44, 140, 168], [150, 214, 170], [255, 252, 210]),
    swing: ramp([130, 205, 255], [44, 110, 170], [22, 30, 40], [176, 104, 36], [255, 200, 120]),
  },
};

/** An image whose pixels are set by `fill`, row after row. */
export function imageOf(width: number, height: number, fill: (pixels: Uint32Array) => void): OffscreenCanvas {
  const [canvas, image] = [new OffscreenCanvas(width, height), new ImageData(width, height)];
  fill(new Uint32Array(image.data.buffer));
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
