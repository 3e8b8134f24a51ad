import { crc32 } from 'node:zlib';
import { applyMasks } from '../masks/pixels/apply.js';
import type { Box } from '../model/box.js';
import type { FrameFile } from '../model/frames.js';
import { mapSides } from '../model/sides.js';
import { frameLoader, pixelsOf } from '../raster/frame.js';
import { withArena } from '../raster/kernels.js';
import { pixelTask } from '../raster/offload.js';
import { lumaOf, NO_SHIFT } from '../raster/shift.js';

/** Cells along each edge of a page. */
const GRID = { fine: 40, coarse: 8 };
/** Levels of ink in each cell that two pages are taken to share, so that specks on empty pages count for little. */
const SPECKS = 0.02;

/** Enough of a page's look to tell it from other pages. */
export interface Thumbnail {
  /** Of all its pixels. */
  hash: number;
  /** The mean ink of each cell, row by row. */
  fine: Uint8Array;
  coarse: Uint8Array;
}

export const makeThumbnail = pixelTask(
  'makeThumbnail',
  async (file: FrameFile, dpi: number, blanks: Box[]): Promise<Thumbnail> => {
    const load = await frameLoader(mapSides(() => file));
    return withArena((arena) => {
      const frames = load(arena);
      applyMasks(arena, frames, { blanks }, { dpi, origin: mapSides(() => NO_SHIFT), shift: NO_SHIFT });
      const { address, width, height } = lumaOf(arena, frames.original);
      const ink = arena.bytes(address, width * height).map((luma) => 255 - luma);
      const fine = shrink(ink, width, GRID.fine);
      return { hash: crc32(pixelsOf(arena, frames.original)), fine, coarse: shrink(fine, GRID.fine, GRID.coarse) };
    });
  },
);

export function isBlank({ fine }: Thumbnail): boolean {
  return fine.every((ink) => ink === fine[0]);
}

/** A quick measure of how unlike two pages are, for picking the few that are worth a better one. */
export function roughDistance({ coarse: a }: Thumbnail, { coarse: b }: Thumbnail): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += Math.abs((a[index] as number) - (b[index] as number));
  return sum;
}

/** From 0 to 1. All pages of text have their ink in the same rows, so it is the steps along each row that are compared. */
export function likenessOfLooks({ fine: a }: Thumbnail, { fine: b }: Thumbnail): number {
  let [apart, total, tone] = [0, SPECKS * a.length, 0];
  for (let index = 0; index < a.length; index++) {
    const before = index % GRID.fine === 0 ? index : index - 1;
    const p = (a[index] as number) - (a[before] as number);
    const q = (b[index] as number) - (b[before] as number);
    apart += (p - q) ** 2;
    total += p ** 2 + q ** 2;
    tone += Math.abs((a[index] as number) - (b[index] as number));
  }
  return Math.max(0, 1 - apart / total) * (1 - tone / (255 * a.length));
}

function shrink(values: Uint8Array, width: number, edge: number): Uint8Array {
  const height = values.length / width;
  const [sums, counts] = [new Float64Array(edge * edge), new Float64Array(edge * edge)];
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y * edge) / height) * edge;
    for (let x = 0; x < width; x++) {
      const cell = row + Math.floor((x * edge) / width);
      sums[cell] = (sums[cell] as number) + (values[y * width + x] as number);
      counts[cell] = (counts[cell] as number) + 1;
    }
  }
  return Uint8Array.from(sums, (sum, cell) => Math.round(sum / (counts[cell] || 1)));
}
