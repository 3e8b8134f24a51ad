import type { Point } from '../../../model/box.js';
import { sameData } from '../../../model/same-data.js';
import type { GlyphRun, GlyphShape } from '../../display-list.js';
import type { View } from './sight.js';

/** Glyphs of one style that follow each other on one baseline. The first and the last are not blank. */
export interface Row {
  run: GlyphRun;
  glyphs: Placed[];
}

/** `along` and `across` are from the start of its row. All are in points. */
export interface Placed extends Point {
  shape: GlyphShape;
  along: number;
  across: number;
  advance: number;
  em: number;
}

/** In ems: a glyph that lies further from the one before starts a new row. Writers do not aim at such odd numbers. */
const BREAK = { along: 0.937, across: 0.237 };
const STYLE = ['font', 'matrix', 'fill', 'stroke', 'clips'] as const;
const CONTEXT = ['role', 'annotation', 'layer', 'shown', 'blend', 'effects', 'softMasks', 'press', 'clip'] as const;

/** Cuts runs that follow each other into rows, however the writer cut them into strings. */
export function rowsOf(runs: GlyphRun[], view: View): Row[] {
  const rows: Row[] = [];
  let row: Row | undefined;
  for (const run of runs) {
    if (row && !isSameStyle(row.run, run)) row = undefined;
    const [a, b, c, d] = run.matrix;
    const [forwardX, forwardY] = run.font.vertical ? [-c, -d] : [a, b];
    const em = Math.hypot(forwardX, forwardY) || 1;
    for (let index = 0; index < run.glyphs.length; index++) {
      const shape = run.glyphs[index] as GlyphShape;
      const x = run.places[2 * index] as number;
      const y = run.places[2 * index + 1] as number;
      const advance = shape.advance * (run.font.vertical ? -em : em);
      // The middle of a small letter is a quarter of an em above the baseline.
      const half = advance / em / 2;
      if (
        !view.isWhole &&
        view.leavesOut({ x: x + forwardX * half + c / 4, y: y + forwardY * half + d / 4, width: 0, height: 0 })
      ) {
        row = undefined;
        continue;
      }
      const start = row?.glyphs[0] ?? { x, y };
      const along = ((x - start.x) * forwardX + (y - start.y) * forwardY) / em;
      const across = ((y - start.y) * forwardX - (x - start.x) * forwardY) / em;
      const glyph = { shape, x, y, along, across, advance, em };
      if (row && follows(row.glyphs.at(-1) as Placed, glyph)) row.glyphs.push(glyph);
      else {
        row = isBlank(shape) ? undefined : { run, glyphs: [{ ...glyph, along: 0, across: 0 }] };
        if (row) rows.push(row);
      }
    }
  }
  for (const { glyphs } of rows) glyphs.length = glyphs.findLastIndex(({ shape }) => !isBlank(shape)) + 1;
  return rows;
}

/** A glyph that is called a space may still draw something. */
export function isBlank(shape: GlyphShape): boolean {
  return shape.text === ' ' && shape.box === null;
}

function follows(before: Placed, { along, across, em }: Placed): boolean {
  const isInLine = Math.abs(across) < BREAK.across * em;
  return (
    isInLine && along > before.along - BREAK.along * em && along < before.along + before.advance + BREAK.along * em
  );
}

function isSameStyle(a: GlyphRun, b: GlyphRun): boolean {
  return (
    STYLE.every((key) => sameData(a[key], b[key])) && CONTEXT.every((key) => sameData(a.context[key], b.context[key]))
  );
}
