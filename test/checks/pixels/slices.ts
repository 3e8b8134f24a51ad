// Runs the second look on frames that a test made, with nothing of the first look before it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SECOND_LOOK_DPI } from '../../../src/checks/pixels/second-look/slice.js';
import { allowedDrift } from '../../../src/model/drift.js';
import { mapSides } from '../../../src/model/sides.js';
import { TASKS } from '../../../src/raster/offload.js';

export const EVERYWHERE = { x: 0, y: 0, width: 10_000, height: 10_000 };
const CORNER = { x: 0, y: 0 };

/** The boxes, in points, that changed. A frame is `{ width, height, pixels }`, and `causes` has those of a `Strictness`. */
export async function look(original, candidate, { blanks = [], ...causes } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'slice-'));
  const { width, height } = original;
  const frames = { original, candidate };
  try {
    const files = mapSides((side) => {
      writeFileSync(join(folder, side), frames[side].pixels);
      return { path: join(folder, side), format: 'ppm', offset: 0, width, height };
    });
    return await TASKS.lookAtSlice({
      files,
      dpi: SECOND_LOOK_DPI,
      origin: mapSides(() => CORNER),
      shift: CORNER,
      masks: { blanks },
      drift: allowedDrift(0.33, frames, false),
      spots: [EVERYWHERE],
      ...{ strict: [], outlined: [], lossy: [], seams: [], ...causes },
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function pdftoppm(pdf, ...flags) {
  return execFileSync('pdftoppm', [...flags.map(String), '-'], { input: pdf, maxBuffer: 2 ** 28 });
}

/** A PDF's page as the second look sees it. */
export function draw(pdf) {
  const ppm = pdftoppm(pdf, '-r', SECOND_LOOK_DPI);
  const [header, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(ppm.toString('latin1', 0, 30));
  return { width: Number(width), height: Number(height), pixels: ppm.subarray(header.length) };
}
