import type { Comparison } from '../../comparison.js';
import { type Box, clip, type Size } from '../../model/box.js';
import { indexBoxes, overlapsAny } from '../../model/box-index.js';
import { allowedDrift } from '../../model/drift.js';
import { sameData } from '../../model/same-data.js';
import { isPerceptual } from '../../model/settings.js';
import type { Pair } from '../../model/sides.js';
import { isLone } from '../../pairing/items/difference.js';
import type { Appearance, Evidence } from '../evidence.js';
import type { Spot } from './first-look.js';
import type { PageFrames } from './overlay.js';
import { type Probe, probe } from './probe.js';
import { secondLook } from './second-look/second-look.js';
import { anyDifference, findSuspects, type Suspect } from './suspects.js';
import { provenUnderMasks } from './under-masks.js';

/** From this many moves on, a look at the farthest is cheaper than a look at all. */
const MANY_MOVES = 30;

type Settled = Pick<Appearance, 'shown' | 'unexplained' | 'unseen'>;

/**
 * Decides which differences between the lists show. What only drifted explains its own pixels, unless those prove more
 * than any drift could do. Where the lists are missing or incomplete, the pixels decide alone.
 */
export async function settle(
  spots: Spot[],
  page: Evidence,
  sizes: Pair<Size>,
  looked: PageFrames,
  comparison: Comparison,
): Promise<Settled> {
  const { settings, workspace } = comparison;
  const { pairing = { differences: [], drifted: [], hidden: [], complete: false } } = page;
  const isExact =
    pairing.complete && sameData(sizes.original, sizes.candidate) && looked.shift.x === 0 && looked.shift.y === 0;
  const { suspects, stray } = findSuspects(pairing, spots, allowedDrift(settings.tolerance, sizes, false), isExact);
  const shown = new Map<Suspect, Box[]>(provenUnderMasks(suspects, page.masks).map((suspect) => [suspect, []]));
  const unexplained = stray.filter(({ proven }) => proven).map(({ box }) => box);
  const unseen: string[] = [];
  const open = (): Suspect[] => suspects.filter((suspect) => !shown.has(suspect));
  const ask = async (asked: Suspect[], probeOf: (suspect: Suspect) => Probe): Promise<void> => {
    const answers = asked.length > 0 ? await probe(workspace, looked, asked.map(probeOf)) : [];
    for (const [index, suspect] of asked.entries()) if (answers[index]) shown.set(suspect, []);
  };
  /** What may be only another way of writing is not blamed for pixels that a real change accounts for. */
  const blame = (blamed: Suspect[], boxesOf: (suspect: Suspect) => Box[]): void => {
    for (const isReal of [true, false]) {
      const isAccountedFor = overlapsAny(
        isReal ? [] : [...shown.keys()].flatMap((suspect) => (suspect.isReal ? suspect.boxes : [])),
      );
      for (const suspect of blamed.filter((each) => each.isReal === isReal)) {
        const boxes = boxesOf(suspect).filter((box) => !isAccountedFor(box));
        if (boxes.length > 0) shown.set(suspect, (shown.get(suspect) ?? []).concat(boxes));
      }
    }
  };
  const lookAt = async (examined: Suspect[], strays: Spot[]): Promise<void> => {
    const look = await secondLook(examined, strays, page, sizes, looked, comparison);
    for (const suspect of look.proven) shown.set(suspect, []);
    const changedIn = indexBoxes(look.changed, (box) => box);
    blame(examined, ({ boxes }) => boxes.flatMap((box) => changedIn(box).map((changed) => clip(changed, box))));
    const isSuspected = overlapsAny(look.changed.length > 0 ? suspects.flatMap(({ boxes }) => boxes) : []);
    for (const box of look.changed) if (!isSuspected(box)) unexplained.push(box);
    unseen.push(...look.unseen);
  };
  const provenOf = (suspect: Suspect): Box[] => suspect.spots.filter(({ proven }) => proven).map(({ box }) => box);

  blame(
    suspects.filter(({ isReal }) => isReal),
    provenOf,
  );
  await ask(
    open().filter(({ proof }) => proof),
    ({ proof }) => proof as Probe,
  );
  const movers = open().filter(({ isReal, difference, spots }) => isReal && difference.moved && spots.length > 0);
  if (shown.size === 0 && movers.length >= MANY_MOVES && isPerceptual(settings)) {
    const distance = ({ difference: { by } }: Suspect): number => Math.hypot(by.x, by.y);
    await lookAt([movers.reduce((most, mover) => (distance(mover) > distance(most) ? mover : most))], []);
  }
  // Once a page has failed, what the lists call real needs only to be visible.
  if (shown.size > 0 || unexplained.length > 0 || suspects.some((suspect) => provenOf(suspect).length > 0)) {
    await ask(
      open().filter(({ isReal, difference }) => isReal && !isLone(difference)),
      anyDifference,
    );
  }
  blame(open(), provenOf);

  if (isPerceptual(settings)) {
    // The lists do not say where an image or a redrawn area changed, so all of it is examined.
    const wanted = suspects.filter(
      (suspect) => !shown.has(suspect) || (!suspect.isReal && provenOf(suspect).length < suspect.spots.length / 10),
    );
    await lookAt(wanted, pairing.complete ? [] : stray.filter(({ proven }) => !proven));
  }
  const differences = suspects.flatMap((suspect) =>
    shown.has(suspect) ? { ...suspect.difference, seenAt: shown.get(suspect) ?? [] } : [],
  );
  return { shown: differences, unexplained, unseen: [...new Set(unseen)] };
}
