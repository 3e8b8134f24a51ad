import type { Box, Point } from '../../model/box.js';
import type { Pair } from '../../model/sides.js';
import { blankCanvas } from './images.js';

type Colour = readonly [number, number, number];

/** Red and blue stay apart for readers with the common kinds of colour blindness. */
export const INKS = {
  removed: [222, 28, 52],
  added: [0, 104, 230],
  recoloured: [190, 40, 210],
  unmarked: [235, 190, 90],
} as const satisfies Record<string, Colour>;

/** How much of the unchanged page shows through. */
const GHOST = 0.22;

/**
 * The pale page with its differing pixels coloured. Those outside `changes` or inside `masks` (in pixels) are no
 * change, and are kept quiet so that they do not drown the rest.
 */
export function drawDifference(
  images: Pair<HTMLImageElement>,
  shift: Point,
  changes: Box[],
  masks: Box[],
): HTMLCanvasElement {
  const context = blankCanvas(
    Math.max(images.original.naturalWidth, images.candidate.naturalWidth + shift.x),
    Math.max(images.original.naturalHeight, images.candidate.naturalHeight + shift.y),
  );
  const { canvas } = context;
  const paint = (draw: () => void): ImageData => {
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = 'black';
    draw();
    return context.getImageData(0, 0, canvas.width, canvas.height);
  };
  const original = paint(() => context.drawImage(images.original, 0, 0));
  const candidate = paint(() => context.drawImage(images.candidate, shift.x, shift.y));
  const quiet = paint(() => {
    for (const { x, y, width, height } of changes) context.fillRect(x, y, width, height);
    context.fillStyle = 'white';
    for (const { x, y, width, height } of masks) context.fillRect(x, y, width, height);
  });
  colourDifferences(original.data, candidate.data, quiet.data);
  context.putImageData(original, 0, 0);
  return canvas;
}

/** Overwrites `original`. */
function colourDifferences(original: Uint8ClampedArray, candidate: Uint8ClampedArray, quiet: Uint8ClampedArray): void {
  for (let at = 0; at < original.length; at += 4) {
    const red = (candidate[at] ?? 0) - (original[at] ?? 0);
    const green = (candidate[at + 1] ?? 0) - (original[at + 1] ?? 0);
    const blue = (candidate[at + 2] ?? 0) - (original[at + 2] ?? 0);
    const distance = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
    const ghost = 255 - GHOST * (255 - luma(original[at] ?? 0, original[at + 1] ?? 0, original[at + 2] ?? 0));
    const ink = quiet[at] ? INKS.unmarked : inkOf(luma(red, green, blue), distance);
    // A floor lets a pale fill show.
    const strength = distance === 0 ? 0 : Math.min(1, quiet[at] ? distance / 255 : 0.3 + distance / 120);
    original[at] = ghost + (ink[0] - ghost) * strength;
    original[at + 1] = ghost + (ink[1] - ghost) * strength;
    original[at + 2] = ghost + (ink[2] - ghost) * strength;
  }
}

function inkOf(lighter: number, distance: number): Colour {
  if (Math.abs(lighter) < distance / 3) return INKS.recoloured;
  return lighter > 0 ? INKS.removed : INKS.added;
}

function luma(red: number, green: number, blue: number): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}
