// What a region's words leave unsaid, so that equal changes can be told from those that are only worded alike.

import { createHash } from 'node:crypto';
import type { DisplayList, Ink } from '../../../document/display-list.js';
import { type Box, boundsOf, boxOf, clip, grow, roundPoints, type Size, toPixels } from '../../../model/box.js';
import { digestOf } from '../../../model/digest.js';
import { mapSides, SIDES } from '../../../model/sides.js';
import type { Word } from '../../../model/words.js';
import type { Difference } from '../../../pairing/items/difference.js';
import { type Mark, marksOf } from '../../../pairing/items/marks.js';
import type { WordChange } from '../../../pairing/words.js';
import { forEachRow, frameLoader, pixelsOf, sameSize } from '../../../raster/frame.js';
import { withArena } from '../../../raster/kernels.js';
import { isNoShift } from '../../../raster/shift.js';
import type { PageFrames } from '../overlay.js';

/** Of the marks on both sides, however many are alike and however far down the page. Of kept words, only the style. */
export function identifyMarks(differences: Difference[]): string {
  return digestOfSet(
    differences.flatMap(({ marks, words }) =>
      SIDES.flatMap((side) => marks[side].map((mark) => [side, words ? styleOf(mark) : lookOf(mark)])),
    ),
  );
}

/** Of the styles that new words have and the old ones lack. */
export function identifyEdit({ words }: WordChange): string | undefined {
  const spell = ({ style }: Word): string => `${style?.font} ${style?.size} ${style?.colour}`;
  const before = new Set(words.original.map(spell));
  const fresh = words.candidate.map(spell).filter((style) => !before.has(style));
  return fresh.length > 0 ? digestOfSet(fresh) : undefined;
}

/** Of all that a page draws. Undefined if some of that is not known. */
export function identifyPage(list: DisplayList | undefined, size: Size | null): string | undefined {
  if (!list || !size || list.gaps.length > 0) return undefined;
  const marks = list.items.flatMap((item, place) => marksOf(item, place, boxOf(size)));
  return digestOf([size, list.fields, marks.map((mark) => mark && [lookOf(mark), coarse(mark.box.y)])]);
}

/** Of the pixels that differ in each box. The others stay out, since a run may not have drawn them. */
export async function identifyPixels({ files, dpi, shift }: PageFrames, boxes: Box[]): Promise<(string | undefined)[]> {
  if (boxes.length === 0 || !isNoShift(shift)) return [];
  const areas = boxes.map((box) => toPixels(grow(box, 2), dpi));
  const load = await frameLoader(files, boundsOf(areas));
  return withArena((arena) => {
    const frames = load(arena);
    if (!sameSize(frames)) return [];
    const { original, candidate } = mapSides((side) => pixelsOf(arena, frames[side]));
    return areas.map((area) => {
      const hash = createHash('sha256');
      let first: number | undefined;
      forEachRow(frames.original, clip(area, boxOf(frames.original)), (start, end) => {
        let [from, to] = [start, end];
        while (from < to && original[from] === candidate[from]) from++;
        while (from < to && original[to - 1] === candidate[to - 1]) to--;
        if (from === to) return;
        first ??= from;
        hash.update(`${from - first} ${to - from}`).update(original.subarray(from, to));
        hash.update(candidate.subarray(from, to));
      });
      return first === undefined ? undefined : hash.digest('hex').slice(0, 16);
    });
  });
}

export function digestOfSet(things: unknown[]): string {
  return digestOf([...new Set(things.map((thing) => JSON.stringify(thing)))].sort());
}

function lookOf(mark: Mark): unknown {
  const { x, y, width, height } = mark.box;
  const outline = (lines: number[][]): number[][] =>
    lines.map((line) => line.map((value, index) => coarse(value - (index % 2 ? y : x))));
  return [
    styleOf(mark),
    [x, width, height].map(coarse),
    mark.clips.map(({ subpaths }) => outline(subpaths)),
    'lines' in mark && outline(mark.lines),
    mark.kind === 'glyph' && mark.glyph.id,
    mark.kind === 'image' && [mark.image.id, mark.image.opacity, mark.image.matrix.slice(0, 4).map(coarse)],
    mark.kind === 'annotation' && mark.id,
  ];
}

function styleOf(mark: Mark): unknown {
  const { ink, stroke, context } = mark;
  return [
    mark.kind === 'glyph' ? mark.run.font.name : mark.kind,
    paintOf(ink),
    stroke && [paintOf(stroke), roundPoints(stroke.width), stroke.dash.map(coarse), stroke.cap, stroke.join],
    [context.blend, context.effects, context.softMasks.map(({ id }) => id)],
  ];
}

function paintOf(ink: Ink | undefined): unknown {
  if (!ink) return null;
  const { paint, opacity } = ink;
  if (paint.kind === 'colour') return [paint.space, paint.components, opacity];
  if (paint.kind === 'gradient') return [paint.id, opacity];
  const everywhere = grow(boxOf({ width: 0, height: 0 }), 1e5);
  return [paint.items.flatMap((item) => marksOf(item, 0, everywhere).map((mark) => mark && lookOf(mark))), opacity];
}

/** In quarters of a point, rounded twice so that the last digits of a float cannot tip it. */
function coarse(points: number): number {
  return Math.round(roundPoints(points) * 4);
}
