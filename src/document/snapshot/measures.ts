// How the layout section prints what was measured, so that a value on a rounding boundary does not flicker.

import { createHash } from 'node:crypto';

/** In points. */
export const STEP = 0.1;
/** For line widths and angles, in which a tenth is much. */
export const FINE_STEP = 0.01;

/** The attributes that hold measures, with their steps. */
export const MEASURES: ReadonlyMap<string, number> = new Map([
  ...'at by width height size stretch cut dash dash-phase quads'.split(' ').map((key) => [key, STEP] as const),
  ...'fill-from stroke-from clip-from mask-from'.split(' ').map((key) => [key, STEP] as const),
  ...'line-width angle slant'.split(' ').map((key) => [key, FINE_STEP] as const),
]);

/** The attributes that hold a hash of measures. */
export const SHAPES: ReadonlySet<string> = new Set(['outline', 'spacing', 'clip']);

/** In steps: how near to halfway a value must be to be printed as halfway. No writer aims at so odd a number. */
const HALFWAY = 0.1137;
const HASH_CHARACTERS = 7;
const NO_SHAPE = '0';

/** Rounds to the step. A value that lies about halfway is printed as halfway, and so is alike to both neighbours. */
export function measure(value: number, step = STEP): string {
  const steps = value / step;
  const below = Math.floor(steps);
  const rounded = Math.abs(steps - below - 0.5) < HALFWAY ? below + 0.5 : Math.round(steps);
  return String(Math.round(rounded * step * 1000) / 1000);
}

export function measures(values: readonly number[], step = STEP): string {
  return values.map((value) => measure(value, step)).join();
}

/** Undefined for a measure that has its usual value. */
export function unusual(value: number, usual: number, step = STEP): string | undefined {
  const printed = measure(value, step);
  return Number(printed) === usual ? undefined : printed;
}

/** Whether two printed measures are less than a step apart. */
export function isNear(a: number, b: number, step = STEP): boolean {
  return Math.abs(a - b) < 0.75 * step;
}

/**
 * Two hashes of some lengths, rounded on two grids half a step apart. A length that changes by a step changes both,
 * and one that merely crosses a boundary changes one. Equal hashes are printed once. Undefined if all are zero.
 */
export function shapeHash(lengths: readonly number[], form = ''): string | undefined {
  const hashes = [0.25 + HALFWAY / 4, 0.75 + HALFWAY / 4].map((offset) => {
    const rounded = new Float64Array(lengths.length);
    for (let at = 0; at < lengths.length; at++) rounded[at] = Math.floor((lengths[at] as number) / STEP + offset);
    return form === '' && rounded.every((steps) => steps === 0) ? NO_SHAPE : shortHash(form, rounded);
  });
  const printed = [...new Set(hashes)].join('-');
  return printed === NO_SHAPE ? undefined : printed;
}

/** Takes what `shapeHash` gave, or several of those with commas between. */
export function isSameShape(a = NO_SHAPE, b = NO_SHAPE): boolean {
  const [ours = [], theirs = []] = [a, b].map((list) => list.split(',').map((hashes) => hashes.split('-')));
  return (
    ours.length === theirs.length &&
    ours.every((hashes, index) => [0, -1].some((grid) => hashes.at(grid) === theirs[index]?.at(grid)))
  );
}

export function shortHash(text: string, numbers?: Float64Array): string {
  const hash = createHash('sha256').update(text);
  return (numbers ? hash.update(numbers) : hash).digest('hex').slice(0, HASH_CHARACTERS);
}
