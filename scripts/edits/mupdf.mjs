// Lets MuPDF say whether two pages look alike.
import { execFileSync } from 'node:child_process';

/** A reader finds a few pixels that differ much, or many that differ a little. */
const [FEW, MUCH, MANY, LITTLE] = [4, 32, 50, 6];

/** The first page in RGB. */
export function draw(path, dpi) {
  const ppm = execFileSync('mutool', ['draw', '-q', '-r', `${dpi}`, '-c', 'rgb', '-F', 'pnm', '-o', '-', path, '1'], {
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
    timeout: 60_000,
  });
  const [header, width, height] = ppm.toString('latin1', 0, 32).match(/^P6\s(\d+) (\d+)\s255\s/);
  return { width: Number(width), height: Number(height), pixels: ppm.subarray(header.length) };
}

/** Whether a reader could find a difference between two frames at 150 dpi. */
export function shows(first, second, drift = 0) {
  const { much, little } = countDifferences(first, second, drift);
  return much >= FEW || little >= MANY;
}

/** A pixel differs by how far it lies outside the range of the other frame's pixels within `drift` pixels of it. */
export function countDifferences(first, second, drift) {
  const counts = { much: 0, little: 0 };
  const row = ({ pixels, width }, y) => pixels.subarray(3 * width * y, 3 * width * (y + 1));
  for (let y = 0; y < first.height; y++) {
    const [one, other] = [row(first, y), row(second, y)];
    if (one.equals(other)) continue;
    for (let x = 0; x < first.width; x++) {
      let levels = 0;
      for (let channel = 0; channel < 3; channel++) {
        const [a, b] = [one[3 * x + channel], other[3 * x + channel]];
        if (Math.abs(a - b) <= LITTLE) continue;
        levels = Math.max(levels, outside(a, second, x, y, channel, drift), outside(b, first, x, y, channel, drift));
      }
      if (levels > MUCH) counts.much++;
      if (levels > LITTLE) counts.little++;
    }
  }
  return counts;
}

function outside(value, { pixels, width, height }, x, y, channel, drift) {
  let low = 255;
  let high = 0;
  for (let row = Math.max(y - drift, 0); row <= Math.min(y + drift, height - 1); row++) {
    for (let column = Math.max(x - drift, 0); column <= Math.min(x + drift, width - 1); column++) {
      const level = pixels[3 * (row * width + column) + channel];
      low = Math.min(low, level);
      high = Math.max(high, level);
    }
  }
  return Math.max(low - value, value - high);
}
