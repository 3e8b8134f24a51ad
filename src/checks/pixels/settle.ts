import type { Comparison } from '../../comparison.js';
import { type Box, clip, grow, type Size } from '../../model/box.js';
import { indexBoxes, overlapsAny } from '../../model/box-index.js';
import { isPerceptual } from '../../model/settings.js';
import type { Pair } from '../../model/sides.js';
import { countOf } from '../../pairing/items/difference.js';
import type { Appearance, Evidence } from '../evidence.js';
import type { Spot } from './first-look.js';
import type { Measurement } from './measure.js';
import type { PageFrames } from './overlay.js';
import { probe } from './probe.js';
import { secondLook } from './second-look/second-look.js';
import { probeOf, type SortedSpots, type Suspect, sortSpots } from './suspects.js';
import { provenUnderMasks } from './under-masks.js';

/** From this many differences on, a look at one is enough. */
const MANY = 30;
/** In points: how far beyond its box the pixels of a mark that drifted may change. */
const JUMP = 1.5;

type Settled = Pick<Appearance, 'shown' | 'unexplained' | 'unseen'>;

/**
 * Decides which differences between the lists show. What only drifted explains its own pixels, unless those prove more
 * than any drift could do. Where the lists are missing or incomplete, the pixels decide alone.
 */
export async function settle(
  suspects: Suspect[],
  seen: Pick<Measurement, 'spots' | 'proven'>,
  page: Evidence,
  sizes: Pair<Size>,
  looked: PageFrames,
  comparison: Comparison,
): Promise<Settled> {
  const { settings, workspace } = comparison;
  const spots = sortSpots(suspects, seen.spots, page.pairing?.drifted ?? [], settings.tolerance);
  const { stray } = spots;
  const proven = [...provenUnderMasks(suspects, page.masks), ...suspects.filter((_, index) => seen.proven?.[index])];
  const shown = new Map<Suspect, Box[]>(proven.map((suspect) => [suspect, []]));
  const unexplained = stray.filter(({ proven }) => proven).map(({ box }) => box);
  const unseen: string[] = [];
  const open = (): Suspect[] => suspects.filter((suspect) => !shown.has(suspect));
  const ask = async (asked: Suspect[], hasFailed: boolean): Promise<void> => {
    const answers = asked.length > 0 ? await probe(workspace, looked, asked.map(probeOf), hasFailed) : [];
    for (const [index, suspect] of asked.entries()) if (answers[index]) shown.set(suspect, []);
  };
  /** What may be only another way of writing is not blamed for pixels that a real change accounts for. */
  const blame = (blamed: Suspect[], boxesOf: (suspect: Suspect) => Box[]): void => {
    for (const isReal of [true, false]) {
      const own = blamed.filter((each) => each.isReal === isReal);
      if (own.length === 0) continue;
      const isAccountedFor = overlapsAny(
        isReal ? [] : [...shown.keys()].flatMap((suspect) => (suspect.isReal ? suspect.boxes : [])),
      );
      for (const suspect of own) {
        const boxes = boxesOf(suspect).filter((box) => !isAccountedFor(box));
        if (boxes.length > 0) shown.set(suspect, (shown.get(suspect) ?? []).concat(boxes));
      }
    }
  };
  const lookAt = async (examined: Suspect[], strays: Spot[]): Promise<void> => {
    const boxes = [...strays.map(({ box }) => box), ...examined.flatMap((each) => examinedBoxes(each, spots))];
    if (boxes.length === 0) return;
    const look = await secondLook(boxes, examined, strays, page, sizes, looked, comparison);
    for (const suspect of look.proven) shown.set(suspect, []);
    const changedIn = indexBoxes(look.changed, (box) => box);
    blame(examined, ({ boxes }) => boxes.flatMap((box) => changedIn(box).map((changed) => clip(changed, box))));
    const isSuspected = overlapsAny(look.changed.length > 0 ? suspects.flatMap(({ boxes }) => boxes) : []);
    for (const box of look.changed) if (!isSuspected(box)) unexplained.push(box);
    unseen.push(...look.unseen);
  };
  const provenOf = (suspect: Suspect): Box[] => spots.of(suspect).flatMap(({ box, proven }) => (proven ? box : []));

  blame(
    open().filter(({ isReal }) => isReal),
    provenOf,
  );
  if (!seen.proven) await ask(open(), false);
  const movers = open().filter((each) => each.isReal && each.difference.moved && spots.of(each).length > 0);
  if (shown.size === 0 && areMany(movers) && isPerceptual(settings)) {
    const distance = ({ difference: { by } }: Suspect): number => Math.hypot(by.x, by.y);
    await lookAt([movers.reduce((most, mover) => (distance(mover) > distance(most) ? mover : most))], []);
  }
  // Once a page has failed, what the lists call real needs only to be visible.
  const hasFailed = shown.size > 0 || unexplained.length > 0 || open().some((each) => provenOf(each).length > 0);
  if (hasFailed && !seen.proven?.includes(true))
    await ask(
      open().filter(({ follows }) => follows),
      true,
    );
  blame(open(), provenOf);

  if (isPerceptual(settings)) {
    // The lists do not say where an image or a redrawn area changed, so all of it is examined.
    const isOpen = (suspect: Suspect): boolean =>
      !shown.has(suspect) || (!suspect.isReal && provenOf(suspect).length < spots.of(suspect).length / 10);
    // Amid many changes, the pixels cannot tell whose they are. Only what the first look is blind to is still sought.
    const hasMany = areMany([...shown.keys()]);
    const isWorthIt = ({ difference: { changes } }: Suspect): boolean =>
      !hasMany || changes.some(({ kind, weight }) => kind === 'image' || weight === 'sure');
    const wanted = suspects.filter((suspect) => isWorthIt(suspect) && isOpen(suspect));
    await lookAt(wanted, hasMany ? [] : unaccounted(stray, page));
  }
  const differences = suspects
    .filter((suspect) => shown.has(suspect))
    .map((suspect) => ({ ...suspect.difference, seenAt: shown.get(suspect) ?? [] }));
  return { shown: differences, unexplained, unseen: [...new Set(unseen)] };
}

function areMany(suspects: Suspect[]): boolean {
  return countOf(suspects.map(({ difference }) => difference)) >= MANY;
}

/** The unproven spots that no drift in the lists accounts for. Where the lists are incomplete, none does. */
function unaccounted(stray: Spot[], { pairing }: Evidence): Spot[] {
  const open = stray.filter(({ proven }) => !proven);
  if (!pairing?.complete || open.length === 0) return open;
  const marks = [
    ...pairing.drifted.flatMap(({ original, candidate }) => [original, candidate]),
    ...pairing.hidden.flatMap(({ original, candidate }) => [...original, ...candidate]),
  ];
  const hasDrifted = overlapsAny(marks.map(({ box }) => grow(box, JUMP)));
  return open.filter(({ box }) => !hasDrifted(box));
}

/** Equal frames at the first look can hide a line's width, so a suspect is examined all over, unless it is the same outline in place. */
function examinedBoxes(suspect: Suspect, spots: SortedSpots): Box[] {
  const { isReal, difference, boxes } = suspect;
  const isInPlace = !isReal && !difference.redrawn && !difference.changes.some(({ kind }) => kind === 'line');
  return isInPlace ? spots.of(suspect).map(({ box }) => box) : boxes;
}
