import type { PixelMasks } from '../../../masks/geometry.js';
import { applyMasks, type Placement, skipBlanks } from '../../../masks/pixels/apply.js';
import { type Box, toPixels, toPoints, translate } from '../../../model/box.js';
import { cluster } from '../../../model/clusters.js';
import { type Drift, driftInPixels } from '../../../model/drift.js';
import type { FrameFile } from '../../../model/frames.js';
import type { Pair } from '../../../model/sides.js';
import { blocksNear, CellMap, differingCells } from '../../../raster/cells.js';
import { BLOCK_CELLS, CELL, OUTLINED, SPECK, STRICT } from '../../../raster/constants.js';
import { type Frame, frameLoader } from '../../../raster/frame.js';
import { type Arena, withArena } from '../../../raster/kernels.js';
import { pixelTask } from '../../../raster/offload.js';
import { opposite } from '../../../raster/shift.js';

/** One pixel is 0.12 pt: the slack that drawing needs is then below the smallest change in 5 pt type. */
export const SECOND_LOOK_DPI = 600;

/** A speck touches up to four cells; more within this many pixels of each other are a dotted line. */
const DOTS = { cells: 4, gap: 64 };
const BLOCK = BLOCK_CELLS * CELL;

/** Boxes in points. */
export interface Strictness {
  /** Where nothing is put down to rounding. */
  strict: Box[];
  /** Where one side may draw the other's words as outlines. */
  outlined: Box[];
}

export interface SliceJob extends Placement, Strictness {
  /** Of one size. */
  files: Pair<FrameFile>;
  masks: PixelMasks;
  drift: Drift;
  /** Where to look, in the pixels of the original's page. */
  spots: Box[];
}

/** The boxes, in points, where a sharper drawing of a slice shows more than drift. */
export const lookAtSlice = pixelTask('lookAtSlice', async (job: SliceJob): Promise<Box[]> => {
  const load = await frameLoader(job.files);
  return withArena((arena) => {
    const frames = load(arena);
    const { original, candidate } = frames;
    const origin = job.origin.original;
    applyMasks(arena, frames, job.masks, job);
    const { suspect, cells } = findSuspects(arena, frames, job);
    const changed = new CellMap(arena, original);
    const { left, right, up, down } = driftInPixels(job.drift, job.dpi);
    const scratch = arena.allocate(arena.kernels.prepareSecondLook(left, right, up, down, 0));
    arena.kernels.prepareSecondLook(left, right, up, down, scratch);
    skipBlanks(arena, original, job.masks, job, Math.max(-left, right, -up, down));
    for (const { x, y } of blocksNear(cells, original, BLOCK, 1)) {
      arena.kernels.lookAtBlock(
        original.address,
        candidate.address,
        original.width,
        original.height,
        x / CELL,
        y / CELL,
        suspect.address,
        changed.address,
      );
    }
    return changed
      .boxes()
      .concat(withoutLoneSpecks(changed.boxes(SPECK)))
      .map((box) => toPoints(translate(box, origin), job.dpi));
  });
});

/** A lone speck is what rounding leaves of a dash that begins where its line ends. */
function withoutLoneSpecks(cells: Box[]): Box[] {
  return cluster(
    cells.map((box) => ({ box })),
    DOTS.gap,
  ).flatMap(({ box, members }) => (members.length > DOTS.cells ? box : []));
}

/** The cells that differ and are unproven, flagged with how strictly to look. */
function findSuspects(arena: Arena, frames: Pair<Frame>, job: SliceJob): { suspect: CellMap; cells: Box[] } {
  const paint = (map: CellMap, boxes: Box[], value: number): void =>
    map.paint(
      boxes.map((box) => translate(box, opposite(job.origin.original))),
      value,
    );
  const inPixels = (boxes: Box[]): Box[] => boxes.map((box) => toPixels(box, job.dpi));
  const [suspect, unproven, words] = [
    differingCells(arena, frames),
    new CellMap(arena, frames.original),
    new CellMap(arena, frames.original),
  ];
  paint(unproven, job.spots, 1);
  paint(words, inPixels(job.outlined), OUTLINED);
  paint(words, inPixels(job.strict), STRICT);
  const [suspects, spots, flags] = [suspect.bytes, unproven.bytes, words.bytes];
  for (let index = 0; index < suspects.length; index++) if (spots[index] === 0) suspects[index] = 0;
  const cells = suspect.boxes();
  for (let index = 0; index < suspects.length; index++) if (suspects[index] !== 0) suspects[index] = flags[index] || 1;
  return { suspect, cells };
}
