import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { encodePng } from '../../raster/png.js';
import { type PackedImage, unwrapPng } from '../png.js';
import type { Band } from './view.js';

/** With more of its rows changed, a page is stored whole. */
const MOST_CHANGED = 0.7;

/** The rows in which a candidate's image differs from the original's, stacked in a PNG. Null if that saves little. */
export async function patchBetween(
  original: Buffer,
  candidate: Buffer,
): Promise<{ png: Buffer; bands: Band[] } | null> {
  const [base, target] = [unwrapPng(original), unwrapPng(candidate)];
  if (!base || !target || (['width', 'height', 'channels'] as const).some((key) => base[key] !== target[key]))
    return null;
  const [before, after] = await Promise.all([plainRows(base), plainRows(target)]);
  if (!before || !after) return null;

  const bands: Band[] = [];
  const changed: Buffer[] = [];
  for (const [y, row] of after.entries()) {
    if (before[y]?.equals(row)) continue;
    changed.push(row);
    const last = bands.at(-1);
    if (last && last.y + last.height === y) last.height++;
    else bands.push({ y, height: 1 });
  }
  if (changed.length === 0 || changed.length > MOST_CHANGED * target.height) return null;
  const size = { width: target.width, height: changed.length };
  return { png: encodePng(Buffer.concat(changed), size, target.channels), bands };
}

/** Null if a filter makes any row depend on its neighbours. */
export async function plainRows({ width, height, channels, data }: PackedImage): Promise<Buffer[] | null> {
  const stride = 1 + width * channels;
  const bytes = await promisify(inflate)(data, { chunkSize: 2 ** 22 });
  const rows = Array.from({ length: height }, (_, y) => bytes.subarray(y * stride, (y + 1) * stride));
  return rows.every((row) => row[0] === 0) ? rows.map((row) => row.subarray(1)) : null;
}
