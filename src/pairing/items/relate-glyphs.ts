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
const MOST_REMEMBERED = 10_000;

/** By the ids of two glyphs, since the same few come back on every page. */
const sameOutlines = new Map<string, Map<string, boolean | undefined>>();
const families = new WeakMap<FontFace, string>();

/** How two glyphs differ in font, size and angle. */
export function glyphChanges(a: GlyphMark, b: GlyphMark): Change[] {
  const changes = a.run.matrix === b.run.matrix ? [] : sizeChanges(a.run.matrix, b.run.matrix);
  changes.push(...fontChanges(a.glyph, b.glyph, a.run.font, b.run.font));
  if (!a.run.fill !== !b.run.fill || !a.stroke !== !b.stroke) {
    const values = { original: modeOf(a.run), candidate: modeOf(b.run) };
    changes.push({ kind: 'font', property: 'text', values, weight: 'likely' });
  }
  return changes;
}

export function fontChanges(a: GlyphShape, b: GlyphShape, before: FontFace, after: FontFace): Change[] {
  const same = isSameGlyph(a, b);
  if (same) return [];
  const isRenamed = before.name !== '' && after.name !== '' && familyOfFace(before) !== familyOfFace(after);
  const isEmbeddedAlike = before.embedded === after.embedded;
  const spell = ({ name, embedded }: FontFace): string =>
    `${name || 'unnamed'}${embedded || isEmbeddedAlike ? '' : ' (not embedded)'}`;
  const values = isRenamed || !isEmbeddedAlike ? { original: spell(before), candidate: spell(after) } : undefined;
  const property = values ? 'font' : `font ${spell(after)}: glyph shapes`;
  return [{ kind: 'font', property, values, weight: same === false ? 'likely' : 'unsure' }];
}

/** Undefined where the lists cannot tell. */
export function isSameGlyph(a: GlyphShape, b: GlyphShape): boolean | undefined {
  if (a.id === b.id) return true;
  if (a.substitute !== undefined && b.substitute !== undefined) {
    if (a.substitute !== b.substitute) return a.text === b.text ? undefined : false;
    return Math.abs(a.advance - b.advance) <= OUTLINE_ROUNDING || undefined;
  }
  if (sameOutlines.size > MOST_REMEMBERED) sameOutlines.clear();
  const known = sameOutlines.get(a.id) ?? new Map<string, boolean | undefined>();
  if (!known.has(b.id)) {
    const same = a.outline && b.outline && liesAlong(a.outline, b.outline, NO_SHIFT, OUTLINE_ROUNDING);
    sameOutlines.set(a.id, known.set(b.id, same));
  }
  return known.get(b.id);
}

function familyOfFace(face: FontFace): string {
  if (!families.has(face)) families.set(face, familyOf(face.name));
  return families.get(face) as string;
}

function sizeChanges(a: Matrix, b: Matrix): Change[] {
  if (a.every((value, index) => Math.abs(value - (b[index] as number)) <= ROUNDING / 2)) return [];
  const measure = ([p, q, r, s]: Matrix): Record<string, number> => {
    const width = Math.hypot(p, q);
    const height = Math.abs(p * s - q * r) / Math.hypot(p, q);
    return {
      height,
      width: (100 * width) / height,
      angle: (Math.atan2(-q, p) * 180) / Math.PI,
      slant: (Math.atan2(p * r + q * s, Math.abs(p * s - q * r)) * 180) / Math.PI,
    };
  };
  const before = measure(a);
  const after = measure(b);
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
