import type { Colour, Context, Ink, Paint, SoftMask } from '../../document/display-list.js';
import type { Box, Point } from '../../model/box.js';
import { colourDistance, hexOf } from '../../model/colours.js';
import { cornersOf, invert, type Matrix, multiply, transform } from '../../model/matrix.js';
import { everyStep } from '../../model/polylines.js';
import { sameData } from '../../model/same-data.js';
import { type Change, isBeyond, type Leeway } from './change.js';
import type { Mark } from './marks.js';

/** In levels of 255: what rounding makes of a colour, and how far off a guess at one in another space may be. */
const LEVELS = { rounding: 1.6, seen: 3.5, guess: 72, alike: 24 };
const OPACITY = { rounding: 0.006, seen: 0.03 };
/** The share by which the steps of a pattern may differ, so that its last tile on a page is still in place. */
const STEP_ROUNDING = 4e-4;

/** How the inks of two marks differ. `box` is the original's, and `by` how far the candidate's lies from it. */
export function inkChanges(a: Ink | undefined, b: Ink | undefined, box: Box, by: Point, leeway: Leeway): Change[] {
  if (!a || !b) return a === b ? [] : [{ kind: 'colour', property: 'colour', weight: 'likely' }];
  const changes = [...paintChanges(a.paint, b.paint, box, by, leeway), ...opacityChanges(a.opacity, b.opacity)];
  // A flattener mixes the opacity into the colour.
  return changes.length > 1 ? changes.map((change) => ({ ...change, weight: 'unsure' })) : changes;
}

export function opacityChanges(a: number, b: number): Change[] {
  const apart = Math.abs(a - b);
  if (apart <= OPACITY.rounding) return [];
  const values = { original: String(Math.round(100 * a)), candidate: String(Math.round(100 * b)) };
  return [
    { kind: 'colour', property: 'opacity', values, unit: '%', weight: apart >= OPACITY.seen ? 'sure' : 'likely' },
  ];
}

export function contextChanges(a: Context, b: Context, by: Point, leeway: Leeway): Change[] {
  const changes: Change[] = [];
  if (a.blend !== b.blend)
    changes.push({
      kind: 'colour',
      property: 'blend mode',
      values: { original: a.blend, candidate: b.blend },
      weight: 'likely',
    });
  if (a.effects !== b.effects) changes.push({ kind: 'colour', property: 'compositing', weight: 'unsure' });
  const sameMask = (mask: SoftMask, index: number): boolean => {
    const other = b.softMasks[index];
    return (
      mask.id === other?.id && leeway.areAlike({ original: mask.items, candidate: other.items }, carried(by, leeway))
    );
  };
  if (a.softMasks.length !== b.softMasks.length)
    changes.push({ kind: 'colour', property: 'soft mask', weight: 'likely' });
  else if (!a.softMasks.every(sameMask)) changes.push({ kind: 'colour', property: 'soft mask', weight: 'unsure' });
  return changes;
}

/** Whether one mark could be another way to paint what the other does. */
export function couldLookAlike(a: Mark, b: Mark): boolean {
  const [p, q] = [a, b].map(({ ink, context }) =>
    ink?.paint.kind === 'colour' && ink.opacity === 1 && context.blend === 'Normal' && context.softMasks.length === 0
      ? ink.paint
      : undefined,
  );
  return !p?.rgb || !q?.rgb || colourDistance(p.rgb, q.rgb) <= (p.space === q.space ? LEVELS.alike : LEVELS.guess);
}

export function isWhite({ ink, context }: Mark): boolean {
  return (
    context.blend === 'Normal' && ink?.paint.kind === 'colour' && ink.paint.rgb?.every((level) => level > 254) === true
  );
}

function paintChanges(a: Paint, b: Paint, box: Box, by: Point, leeway: Leeway): Change[] {
  if (a.kind === 'colour' && b.kind === 'colour') return colourChanges(a, b);
  if (
    a.kind === 'gradient' &&
    b.kind === 'gradient' &&
    a.id === b.id &&
    liesAlike(a.matrix, b.matrix, box, carried(by, leeway), leeway)
  )
    return [];
  if (a.kind === 'pattern' && b.kind === 'pattern') {
    const slack = STEP_ROUNDING * Math.hypot(...a.steps);
    const sameSteps = a.steps.every((step, index) => Math.abs(step - (b.steps[index] as number)) <= slack);
    if (sameSteps && leeway.areAlike({ original: a.items, candidate: b.items }, carried(by, leeway))) return [];
  }
  // A paint that stays behind while its shape moves says no more than the move.
  if (a.kind === b.kind && isBeyond(by, leeway) && sameData(a, b)) return [];
  return [{ kind: 'colour', property: a.kind === b.kind ? `${a.kind} colour` : 'colour', weight: 'unsure' }];
}

function colourChanges(a: Colour, b: Colour): Change[] {
  const isOneSpace = a.space === b.space && a.components.length === b.components.length;
  const apart = isOneSpace
    ? 255 * colourDistance(a.components, b.components)
    : a.rgb && b.rgb
      ? colourDistance(a.rgb, b.rgb)
      : 0;
  if (isOneSpace && apart <= LEVELS.rounding) return [];
  const isGuess = !a.rgb || !b.rgb || [a, b].some(({ components }) => components.length === 4);
  const isSure = apart >= (isOneSpace ? LEVELS.seen : LEVELS.guess);
  const values =
    a.rgb && b.rgb && !isGuess && apart > LEVELS.rounding
      ? { original: hexOf(a.rgb), candidate: hexOf(b.rgb) }
      : undefined;
  return [
    {
      kind: 'colour',
      property: 'colour',
      values,
      weight: isSure ? 'sure' : apart >= LEVELS.seen ? 'likely' : 'unsure',
    },
  ];
}

/** Where what belongs to a mark should be: with the mark if that moved, and else in place. */
function carried(by: Point, leeway: Leeway): Point {
  return isBeyond(by, leeway) ? by : leeway.offset;
}

/** Whether two transformations put each corner of a box at the same point, but for drift. */
function liesAlike(a: Matrix, b: Matrix, box: Box, offset: Point, leeway: Leeway): boolean {
  const back = invert(a);
  if (!back) return sameData(a, b);
  const corners = cornersOf(box);
  return everyStep(
    corners,
    transform(corners, multiply(back, b)),
    (step) => !isBeyond(step, { drift: leeway.drift, offset }),
  );
}
