import type { PixelMasks } from '../../../masks/geometry.js';
import { applyMasks, type Placement, skipBlanks } from '../../../masks/pixels/apply.js';
import { type Box, grow, POINTS_PER_INCH, type Size, toPixels, toPoints, translate } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import { cluster } from '../../../model/clusters.js';
import { type Drift, driftInPixels, farthest } from '../../../model/drift.js';
import type { FrameFile } from '../../../model/frames.js';
import type { Pair } from '../../../model/sides.js';
import { CellMap, differingCells } from '../../../raster/cells.js';
import { BLOCK_CELLS, CELL, OUTLINED, SEAMS, SPECK, STRICT, SUSPECT } from '../../../raster/constants.js';
import { type Frame, frameLoader } from '../../../raster/frame.js';
import { type Arena, withArena } from '../../../raster/kernels.js';
import { pixelTask } from '../../../raster/offload.js';
import { opposite } from '../../../raster/shift.js';

/** One pixel is 0.12 pt: the slack that drawing needs is then below the smallest change in 5 pt type. */
export const SECOND_LOOK_DPI = 600;

/** A speck touches up to four cells; more within this many pixels of each other are a dotted line. */
const DOTS = { cells: 4, gap: 64 };
const BLOCK = BLOCK_CELLS * CELL;
/** The step that is assumed where none can be read: that of a JPEG of quality 85. */
const USUAL_STEP = 17;

/** An image whose data differ between the sides, and that is lossy, was resampled, or is vectors on the other side. */
export interface LossyArea {
  box: Box;
  /** The edge of the coarser image's pixel, in points. */
  pixel: number;
  /** The coarser side's `jpegStep`, or 0 if neither has one. */
  step: number;
}

/** Boxes in points. */
export interface Strictness {
  /** Where nothing is put down to rounding. */
  strict: Box[];
  /** Where one side may draw the other's words as outlines. */
  outlined: Box[];
  /** Where the noise of JPEG and of resampling is forgiven. */
  lossy: LossyArea[];
  /** Where seams, fringes and uncovered edges are forgiven. */
  seams: Box[];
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
    applyMasks(arena, frames, job.masks, job);
    const flags = flagCells(arena, frames, job);
    arena.kernels.setSlice(original.address, candidate.address, original.width, original.height, flags.address);
    setLossyCells(arena, original, job);
    const changed = lookAtBlocks(arena, original, flags.blocksNear(BLOCK, 1), job);
    return changed
      .boxes()
      .concat(withoutLoneSpecks(changed.boxes(SPECK)))
      .map((box) => toPoints(translate(box, job.origin.original), job.dpi));
  });
});

function lookAtBlocks(arena: Arena, frame: Size, blocks: Box[], job: SliceJob): CellMap {
  const changed = new CellMap(arena, frame);
  const drift = driftInPixels(job.drift, job.dpi);
  const { left, right, up, down } = drift;
  const scratch = arena.allocate(arena.kernels.prepareSecondLook(left, right, up, down, 0));
  arena.kernels.prepareSecondLook(left, right, up, down, scratch);
  // A block's last windows reach a cell beyond it.
  const blanksNear = indexBoxes(job.masks.blanks, (blank) => grow(inFrame(blank, job), farthest(drift) + CELL));
  for (const block of blocks) {
    arena.scoped(() => {
      skipBlanks(arena, frame, { ...job.masks, blanks: blanksNear(block) }, job, farthest(drift));
      arena.kernels.lookAtBlock(block.x / CELL, block.y / CELL, changed.address);
    });
  }
  return changed;
}

/** A lone speck is what rounding leaves of a dash that begins where its line ends. */
function withoutLoneSpecks(cells: Box[]): Box[] {
  return cluster(
    cells.map((box) => ({ box })),
    DOTS.gap,
  ).flatMap(({ box, members }) => (members.length > DOTS.cells ? box : []));
}

/** The suspects are the cells that differ and are unproven. */
function flagCells(arena: Arena, frames: Pair<Frame>, job: SliceJob): CellMap {
  const [flags, painted] = [differingCells(arena, frames), new CellMap(arena, frames.original)];
  const [all, added] = [flags.bytes, painted.bytes];
  painted.paint(
    job.spots.map((box) => translate(box, opposite(job.origin.original))),
    SUSPECT,
  );
  for (let index = 0; index < all.length; index++) all[index] = all[index] === 0 ? 0 : (added[index] as number);

  for (const [flag, boxes] of [
    [STRICT, job.strict],
    [OUTLINED, job.outlined],
    [SEAMS, job.seams],
  ] as const) {
    added.fill(0);
    painted.paint(
      boxes.map((box) => inFrame(box, job)),
      flag,
    );
    for (let index = 0; index < all.length; index++) (all[index] as number) |= added[index] as number;
  }
  return flags;
}

function setLossyCells(arena: Arena, frame: Size, job: SliceJob): void {
  // Where areas overlap, the greater value is painted last.
  const mapOf = (value: (area: LossyArea) => number): number => {
    const map = new CellMap(arena, frame);
    for (const area of job.lossy.toSorted((a, b) => value(a) - value(b))) {
      map.paint([inFrame(area.box, job)], Math.min(Math.max(Math.round(value(area)), 1), 255));
    }
    return map.address;
  };
  arena.kernels.setLossyCells(
    mapOf(({ step }) => step || USUAL_STEP),
    mapOf(({ pixel }) => (pixel * job.dpi) / POINTS_PER_INCH),
    arena.allocateZeroed(job.lossy.length > 0 ? arena.kernels.detailBytes() : 0),
  );
}

function inFrame(points: Box, { dpi, origin }: Placement): Box {
  return translate(toPixels(points, dpi), opposite(origin.original));
}
