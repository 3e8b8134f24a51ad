import type { Stroke } from '../../document/display-list.js';
import { roundPoints } from '../../model/box.js';
import { farthest } from '../../model/drift.js';
import { lengthOf, segmentsOf } from '../../model/polylines.js';
import { type Change, LEAST_WIDTH_CHANGE, type Leeway, lengths, ROUNDING } from './change.js';
import type { StrokeMark } from './marks.js';

const CAPS = ['butt', 'round', 'square'];
const JOINS = ['mitre', 'round', 'bevel'];
/** In points. The ends and corners of a thinner line differ by less than rounding. */
const THINNEST_SHAPED = 0.5;
/** The mitre of a turn by 70°. */
const CORNER = 1.2;

type Path = Pick<StrokeMark, 'lines' | 'closed'>;

/** How two strokes of a path differ. A glyph's outline is not given. */
export function penChanges(a: Stroke, b: Stroke, path: Path | undefined, leeway: Leeway): Change[] {
  const length = path && a.dash.length > 0 ? segmentsOf(path.lines).reduce((sum, each) => sum + lengthOf(each), 0) : 0;
  const apart = (axis: 0 | 1): number => Math.abs(a.widths[axis] - b.widths[axis]);
  const axis = apart(0) >= apart(1) ? 0 : 1;
  const changes = [
    ...widthChanges(a.widths[axis], b.widths[axis]),
    ...dashChanges(a, b, length, leeway),
    ...(a.width > 2 * ROUNDING || length > 0 ? endChanges(a, b, path) : []),
  ];
  const isInStep = Math.abs(a.phase - b.phase) <= farthest(leeway.drift);
  return changes.length > 0 || isInStep
    ? changes
    : [{ kind: 'line', property: 'dash phase', values: lengths(a.phase, b.phase), unit: ' pt', weight: 'likely' }];
}

/** A width of 0 asks for the thinnest line that a device has, and rewriters put a number for it. */
export function widthChanges(before: number, after: number): Change[] {
  const apart = Math.abs(after - before);
  const least = Math.min(before, after);
  if (apart <= Math.max(0.02, Math.min(ROUNDING, least / 4))) return [];
  const isSure = apart >= LEAST_WIDTH_CHANGE + (least === 0 ? ROUNDING : 0);
  return [
    {
      kind: 'line',
      property: 'line width',
      values: lengths(before, after),
      unit: ' pt',
      weight: isSure ? 'sure' : 'unsure',
    },
  ];
}

/** An error in the dashes adds up along the line. */
export function dashChanges(a: Stroke | undefined, b: Stroke | undefined, length: number, { drift }: Leeway): Change[] {
  const [before = [], after = []] = [a, b].map((stroke) =>
    stroke && stroke.dash.length % 2 === 1 ? [...stroke.dash, ...stroke.dash] : stroke?.dash,
  );
  const period = before.reduce((sum, each) => sum + each, 0);
  const error = before.reduce((sum, each, index) => sum + Math.abs(each - (after[index] ?? 0)), 0);
  if (before.length === after.length && error * (1 + length / (period || 1)) <= farthest(drift) / 2) return [];
  const spell = (dash: number[]): string => (dash.length === 0 ? 'solid' : `[${dash.map(roundPoints).join(' ')}]`);
  const weight = before.length === after.length && error < ROUNDING ? 'unsure' : 'likely';
  return [{ kind: 'line', property: 'dash', values: { original: spell(before), candidate: spell(after) }, weight }];
}

/** Caps, joins and mitre limits. A change is sure where the path has ends or corners that it shapes. */
export function endChanges(a: Stroke, b: Stroke, path?: Path): Change[] {
  if (a.cap === b.cap && a.join === b.join && a.miterLimit === b.miterLimit) return [];
  const mitres = path ? mitresOf(path) : [];
  const change = (property: string, shows: boolean, original = '', candidate = ''): Change[] => {
    const weight = shows && a.width >= THINNEST_SHAPED ? 'sure' : 'likely';
    return original === candidate ? [] : [{ kind: 'line', property, values: { original, candidate }, weight }];
  };
  const limits = lengths(a.miterLimit, b.miterLimit);
  const isCut = mitres.some((mitre) => mitre > a.miterLimit !== mitre > b.miterLimit);
  return [
    ...change('line cap', path?.closed === false, CAPS[a.cap], CAPS[b.cap]),
    ...change(
      'line join',
      mitres.some((mitre) => mitre > CORNER),
      JOINS[a.join],
      JOINS[b.join],
    ),
    ...(a.join === 0 && b.join === 0 ? change('mitre limit', isCut, limits.original, limits.candidate) : []),
  ];
}

/** At each corner, the length of its mitre in line widths. */
function mitresOf({ lines, closed }: Path): number[] {
  const sides = segmentsOf(lines).filter((side) => lengthOf(side) > ROUNDING);
  const angles = sides.map(([x = 0, y = 0, toX = 0, toY = 0]) => Math.atan2(toY - y, toX - x));
  const turns = angles.map((angle, index) => angle - (angles.at(index - 1) as number)).slice(closed ? 0 : 1);
  return turns.map((turn) => 1 / Math.abs(Math.cos(turn / 2)));
}
