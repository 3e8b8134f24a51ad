import type { FontFace, GlyphRun, GlyphShape } from '../../document/display-list.js';
import type { Matrix } from '../../model/matrix.js';
import { liesAlong } from '../../model/polylines.js';
import type { RegionKind } from '../../model/report.js';
import { NO_SHIFT } from '../../raster/shift.js';
import { familyOf } from '../../text/font-names.js';
import { type Change, lengths, ROUNDING } from './change.js';
import type { GlyphMark } from './marks.js';

/** In ems. Converting a font to another format moves its outlines by less. */
const OUTLINE_ROUNDING = 0.005;
const MOST_REMEMBERED = 50_000;

/** By the ids of two glyphs, since the same few come back on every page. */
const sameOutlines = new Map<string, boolean>();

/** How two glyphs differ in font, size and angle. */
export function glyphChanges(a: GlyphMark, b: GlyphMark): Change[] {
  const changes = a.run.matrix === b.run.matrix ? [] : sizeChanges(a.run.matrix, b.run.matrix);
  const same = isSameGlyph(a.glyph, b.glyph);
  const [before, after] = [a.run.font, b.run.font];
  if (!same) {
    const named = familyOf(before.name) !== familyOf(after.name) && before.name !== '' && after.name !== '';
    const spell = ({ name, embedded }: FontFace): string =>
      `${name || 'unnamed'}${embedded || before.embedded === after.embedded ? '' : ' (not embedded)'}`;
    const values =
      named || before.embedded !== after.embedded ? { original: spell(before), candidate: spell(after) } : undefined;
    changes.push({
      kind: 'font',
      property: values ? 'font' : `font ${spell(after)}: glyph shapes`,
      values,
      weight: same === false ? 'likely' : 'unsure',
    });
  }
  if (!a.run.fill !== !b.run.fill || !a.stroke !== !b.stroke) {
    const values = { original: modeOf(a.run), candidate: modeOf(b.run) };
    changes.push({ kind: 'font', property: 'text', values, weight: 'likely' });
  }
  return changes;
}

/** Undefined where the lists cannot tell. */
export function isSameGlyph(a: GlyphShape, b: GlyphShape): boolean | undefined {
  if (a.id === b.id) return true;
  if (a.substitute !== undefined && b.substitute !== undefined) {
    if (a.substitute !== b.substitute) return a.text === b.text ? undefined : false;
    return Math.abs(a.advance - b.advance) <= OUTLINE_ROUNDING || undefined;
  }
  if (!a.outline || !b.outline) return undefined;
  const key = `${a.id} ${b.id}`;
  if (sameOutlines.size > MOST_REMEMBERED) sameOutlines.clear();
  const same = sameOutlines.get(key) ?? liesAlong(a.outline, b.outline, NO_SHIFT, OUTLINE_ROUNDING);
  sameOutlines.set(key, same);
  return same;
}

function sizeChanges(a: Matrix, b: Matrix): Change[] {
  if (a.every((value, index) => Math.abs(value - (b[index] as number)) <= ROUNDING / 2)) return [];
  const measure = ([p, q, r, s]: Matrix): Record<string, number> => {
    const [width, height] = [Math.hypot(p, q), Math.abs(p * s - q * r) / Math.hypot(p, q)];
    return {
      height,
      width: (100 * width) / height,
      angle: (Math.atan2(-q, p) * 180) / Math.PI,
      slant: (Math.atan2(p * r + q * s, Math.abs(p * s - q * r)) * 180) / Math.PI,
    };
  };
  const [before, after] = [measure(a), measure(b)];
  const change = (key: string, kind: RegionKind, property: string, unit: string, least: number): Change[] => {
    const [original = 0, candidate = 0] = [before[key], after[key]];
    return Math.abs(original - candidate) < least
      ? []
      : [{ kind, property, values: lengths(original, candidate), unit, weight: 'likely' }];
  };
  const changes = [
    ...change('height', 'font size', 'font size', ' pt', ROUNDING / 2),
    ...change('width', 'font size', 'text width', '%', 0.5),
    ...change('angle', 'shape', 'text angle', '°', 0.2),
    ...change('slant', 'font', 'text slant', '°', 0.5),
  ];
  return changes.length > 0 ? changes : [{ kind: 'shape', property: 'text orientation', weight: 'unsure' }];
}

function modeOf({ fill, stroke }: GlyphRun): string {
  return fill && stroke ? 'filled and outlined' : fill ? 'filled' : 'outlined';
}
