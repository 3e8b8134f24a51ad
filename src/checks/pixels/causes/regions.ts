import { type Box, bottomOf, boxOf, clip, encloses, grow, rightOf, type Size } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import type { Region, RegionKind } from '../../../model/report.js';
import type { Word } from '../../../model/words.js';
import { onOneLine, readOut } from '../../../text/lines.js';
import type { Appearance, Evidence } from '../../evidence.js';

import { type Cause, toRegion } from './cause.js';
import { describeDifferences } from './differences.js';
import { identifyPixels } from './identity.js';
import { withMaskEffects } from './masked.js';

/** Changed words come first, and moves last. */
const RANKS: RegionKind[][] = [
  ['text changed'],
  ['added', 'removed'],
  ['font', 'font size', 'colour', 'line', 'shape', 'image'],
  ['changed'],
  ['rewrapped'],
  ['moved'],
];
/** How many points away the text may be that a region is said to be near. */
const NEAR = { x: 120, y: 40 };

/** Says what happened, cause by cause. */
export async function findRegions(
  { shown, unexplained, looked, sample }: Appearance,
  page: Evidence,
): Promise<Region[]> {
  const { text, data } = page;
  const causes = withMaskEffects(
    describeDifferences(shown, unexplained, data.original.size as Size, text.changes),
    page.masks.text,
  );
  const uncoloured = causes.filter(({ needsColours }) => needsColours);
  const samples = uncoloured.length > 0 ? await sample(uncoloured.map(({ box }) => box)) : [];
  const colours = new Map(uncoloured.map((cause, index) => [cause, samples[index]?.colours]));
  const unnamed = causes.filter(
    ({ identity, values, by, kind }) => !identity && !values && !by && kind !== 'rewrapped',
  );
  const digests = await identifyPixels(
    looked,
    unnamed.map(({ box }) => box),
  );
  const identities = new Map(unnamed.map((cause, index) => [cause, digests[index]]));
  const wordsAt = indexBoxes(causes.some(({ areas }) => areas) ? page.words.candidate : [], ({ box }) => box);
  const holdsText = (area: Box): boolean => wordsAt(area).some(({ box }) => encloses(grow(area, 2), box));
  const nearest = nearestText(causes.length > 0 ? page.words.candidate : []);
  const rank = ({ kind, values }: Cause): number =>
    values && (kind === 'added' || kind === 'removed') ? 0 : RANKS.findIndex((kinds) => kinds.includes(kind));
  return causes
    .sort((a, b) => rank(a) - rank(b) || a.box.y - b.box.y || a.box.x - b.box.x)
    .map((cause) => {
      const values = colours.get(cause);
      const title = values && cause.title.replace(/(?=,|$)/, ` ${values.original} → ${values.candidate}`);
      const box = clip(cause.box, boxOf(data.original.size as Size));
      const identity = cause.identity ?? identities.get(cause);
      return toRegion(
        { ...cause, box, identity, isLayout: cause.areas?.every(holdsText), ...(title && { title, values }) },
        rank(cause) === 0 || cause.words?.length ? undefined : nearest(cause.box),
      );
    });
}

/** The first few words of the nearest line. */
function nearestText(words: Word[]): (box: Box) => string | undefined {
  const around = indexBoxes([...words.keys()], (index) => (words[index] as Word).box);
  return (box) => {
    const distance = (index: number): number => {
      const other = (words[index] as Word).box;
      const [across, down] = [
        Math.max(other.x - rightOf(box), box.x - rightOf(other), 0),
        Math.max(other.y - bottomOf(box), box.y - bottomOf(other), 0),
      ];
      return across / NEAR.x + down / NEAR.y;
    };
    const found = around(grow(box, NEAR.x, NEAR.y));
    if (found.length === 0) return undefined;
    const best = found.reduce((first, index) => (distance(index) < distance(first) - 1e-3 ? index : first));
    const follows = (index: number): boolean => {
      const [before, after] = [words[index - 1]?.box, words[index]?.box];
      return !!before && !!after && onOneLine(before, after) && Math.abs(after.x - rightOf(before)) < after.height;
    };
    let [from, to] = [best, best + 1];
    while (to - from < 3 && follows(from)) from--;
    while (to - from < 5 && follows(to)) to++;
    return readOut(words.slice(from, to));
  };
}
