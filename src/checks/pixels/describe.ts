import { reachOf } from '../../masks/geometry.js';
import {
  areaOf,
  type Box,
  boundsOf,
  boxFromEdges,
  boxOf,
  clip,
  grow,
  POINTS_PER_INCH,
  type Point,
  roundPoints,
  toPixels,
  translate,
} from '../../model/box.js';
import type { Region } from '../../model/report.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { type Frame, type FrameLoader, frameLoader } from '../../raster/frame.js';
import { type Arena, withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import { bestMatch, lumaOf, NO_SHIFT, opposite, shiftsWithin } from '../../raster/shift.js';
import { type Ink, measureInk } from './ink.js';
import { type Overlay, overlay, type PageFrames } from './overlay.js';

/** How far a move is searched for within a region, in points. */
const NEAR = 3;
/** A large region's move is judged on its middle, up to this many pixels across. */
const SAMPLE = 256;
/** Pixels of background taken in around a region. */
const RIM = 2;
/** A shift must leave less than this share of the difference to count as a move. */
const MOVED = 0.4;

export type Description = Pick<Region, 'kind' | 'moved_by' | 'colours'>;

/** Says in plain words what happened in each box (in points). */
export const describe = pixelTask('describe', async (page: PageFrames, boxes: Box[]): Promise<Description[]> => {
  const load = await loaderAround(page, boxes);
  return withArena((arena) => {
    const laid = overlay(arena, load(arena), page);
    const { frames } = laid;
    const areas = boxes.map((box) => inkIn(arena, laid, box, page.dpi, RIM));
    const inks = areas.flatMap(({ ink }) => ink ?? []);
    return areas.map(({ pixels, ink }): Description => {
      if (!ink) return { kind: 'changed', moved_by: null, colours: null };
      const move =
        findFarMove(arena, frames, ink, inks) ??
        (ink.kind === 'added' || ink.kind === 'removed' ? null : findNearMove(arena, frames, pixels, page.dpi));
      if (!move) return { kind: ink.kind, moved_by: null, colours: ink.kind === 'colour' ? ink.colours : null };
      const points = (length: number): number => roundPoints((length * POINTS_PER_INCH) / page.dpi);
      return { kind: 'moved', moved_by: { x: points(move.x), y: points(move.y) }, colours: null };
    });
  });
});

/** Whether the original shows anything but its background in each box (in points). */
export const findInk = pixelTask('findInk', async (page: PageFrames, boxes: Box[]): Promise<boolean[]> => {
  const load = await loaderAround(page, boxes);
  return withArena((arena) => {
    const laid = overlay(arena, load(arena), page);
    return boxes.map((box) => Boolean(inkIn(arena, laid, box, page.dpi, 0).ink?.bounds.original));
  });
});

function loaderAround({ files, dpi, shift, masks }: PageFrames, boxes: Box[]): Promise<FrameLoader> {
  const band = toPixels(grow(boundsOf(boxes), NEAR + reachOf(masks).y), dpi);
  return frameLoader(files, grow(band, Math.abs(shift.y) + 2 * RIM));
}

function inkIn(
  arena: Arena,
  { frames, origin }: Overlay,
  box: Box,
  dpi: number,
  rim: number,
): { pixels: Box; ink: Ink | null } {
  const pixels = clip(grow(translate(toPixels(box, dpi), opposite(origin)), rim), boxOf(frames.original));
  return { pixels, ink: areaOf(pixels) > 0 ? measureInk(arena, frames, pixels) : null };
}

/** A mark that left one place and arrived at another, in this region or a second one. */
function findFarMove(arena: Arena, frames: Pair<Frame>, ink: Ink, all: Ink[]): Point | null {
  const journeys = [
    [ink, ink],
    ...all.filter((other) => ink.kind === 'removed' && other.kind === 'added').map((other) => [ink, other]),
    ...all.filter((other) => ink.kind === 'added' && other.kind === 'removed').map((other) => [other, ink]),
  ];
  for (const [start, end] of journeys) {
    const [from, to] = [start?.bounds.original, end?.bounds.candidate];
    if (!from || !to || Math.max(Math.abs(from.width - to.width), Math.abs(from.height - to.height)) > 1) continue;
    const move = { x: to.x - from.x, y: to.y - from.y };
    const match = arena.scoped(() => {
      const original = lumaOf(arena, frames.original, grow(from, 1));
      const stayed = bestMatch(arena, { original, candidate: lumaOf(arena, frames.candidate, grow(from, 1)) }, [
        NO_SHIFT,
      ]);
      const there = lumaOf(arena, frames.candidate, translate(grow(from, 1), move));
      return bestMatch(arena, { original, candidate: there }, [NO_SHIFT]).difference < MOVED * stayed.difference;
    });
    if (match) return move;
  }
  return null;
}

function findNearMove(arena: Arena, frames: Pair<Frame>, pixels: Box, dpi: number): Point | null {
  const reach = Math.min(Math.ceil((NEAR * dpi) / POINTS_PER_INCH), 12);
  const [x, y] = [
    pixels.x + Math.max(0, (pixels.width - SAMPLE) >> 1),
    pixels.y + Math.max(0, (pixels.height - SAMPLE) >> 1),
  ];
  const sample = clip(pixels, boxFromEdges(x, y, x + SAMPLE, y + SAMPLE));
  return arena.scoped(() => {
    // The candidate's plane is the larger, so that every shift compares the same pixels of the original.
    const planes = mapSides((side) => lumaOf(arena, frames[side], grow(sample, side === 'original' ? 0 : reach)));
    const shifts = shiftsWithin(reach).map((move) => ({ x: -move.x - reach, y: -move.y - reach }));
    const { shift, difference } = bestMatch(arena, planes, shifts);
    const stayed = bestMatch(arena, planes, shifts.slice(0, 1));
    return difference < MOVED * stayed.difference ? { x: -shift.x - reach, y: -shift.y - reach } : null;
  });
}
