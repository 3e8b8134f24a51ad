import type { Stroke } from '../../document/display-list.js';
import { roundPoints } from '../../model/box.js';
import { farthest } from '../../model/drift.js';
import { type Change, LEAST_WIDTH_CHANGE, type Leeway, lengths, ROUNDING } from './change.js';

const CAPS = ['butt', 'round', 'square'];
const JOINS = ['mitre', 'round', 'bevel'];

/** How two strokes differ. `length` is that of their path, if it is dashed. */
export function penChanges(a: Stroke, b: Stroke, length: number, leeway: Leeway): Change[] {
  const apart = (axis: 0 | 1): number => Math.abs(a.widths[axis] - b.widths[axis]);
  const axis = apart(0) >= apart(1) ? 0 : 1;
  const changes = [
    ...widthChanges(a.widths[axis], b.widths[axis]),
    ...dashChanges(a, b, length, leeway),
    ...(a.width > 2 * ROUNDING || length > 0 ? endChanges(a, b) : []),
  ];
  const isInStep = Math.abs(a.phase - b.phase) <= farthest(leeway.drift);
  return changes.length > 0 || isInStep
    ? changes
    : [{ kind: 'line', property: 'dash phase', values: lengths(a.phase, b.phase), unit: ' pt', weight: 'likely' }];
}

/** A width of 0 asks for the thinnest line that a device has, and rewriters put a number for it. */
export function widthChanges(before: number, after: number): Change[] {
  const [apart, least] = [Math.abs(after - before), Math.min(before, after)];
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

export function endChanges(a: Stroke, b: Stroke): Change[] {
  const change = (property: string, original = '', candidate = ''): Change[] =>
    original === candidate ? [] : [{ kind: 'line', property, values: { original, candidate }, weight: 'likely' }];
  const limits =
    a.join === 0 && b.join === 0
      ? change('mitre limit', String(roundPoints(a.miterLimit)), String(roundPoints(b.miterLimit)))
      : [];
  return [
    ...change('line cap', CAPS[a.cap], CAPS[b.cap]),
    ...change('line join', JOINS[a.join], JOINS[b.join]),
    ...limits,
  ];
}
