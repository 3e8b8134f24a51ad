import { digestOf } from '../../model/digest.js';
import { groupBy } from '../../model/groups.js';
import { printable } from '../../model/printable.js';
import { CHANGE_KINDS, type Change } from '../../model/report.js';
import { type AnyReport, type FileResult, filesOf, isSuite } from '../../model/suite.js';
import type { Sighting } from './sighting.js';
import { sightingsOf } from './sightings.js';
import { unjudgedOf } from './unjudged.js';

/** Long enough that no two of many thousand changes meet by chance. */
export const ID_DIGITS = 10;

/** A change, with the first place that has it. */
export interface Found extends Change {
  example: Sighting;
}

/** A report with the fields that follow from the rest of it. */
export function withChanges<R extends AnyReport>(report: R): R {
  const changes = findChanges(report).map(({ example: _, ...change }): Change => change);
  const [unjudged, { unjudged: _, ...rest }] = [unjudgedOf(report), report];
  return { ...rest, changes, ...(unjudged.files + unjudged.pages > 0 && { unjudged }) } as R;
}

/** Rarest first, and changed words first among equals. */
export function findChanges(report: AnyReport): Found[] {
  const all = filesOf(report).flatMap((file) =>
    identify(file, isSuite(report)).map(({ id, sighting }) => ({ id, sighting, name: file.name })),
  );
  const changes = [...groupBy(all, ({ id }) => id)].map(([id, places]): Found => {
    const example = places[0]?.sighting as Sighting;
    const files = [...groupBy(places, ({ name }) => name)].map(([name, own]) => ({
      name,
      pages: [...new Set(own.flatMap(({ sighting }) => sighting.page ?? []))].sort((a, b) => a - b),
    }));
    return { id, kind: example.kind, summary: printable(example.summary), files, example };
  });
  const rank = ({ kind, example }: Found): number =>
    CHANGE_KINDS.indexOf(kind) - (example.isUrgent ? CHANGE_KINDS.length : 0);
  const rarity = (change: Found): number => (isSuite(report) ? change.files.length : pageCount(change));
  return changes.sort((a, b) => rarity(a) - rarity(b) || rank(a) - rank(b) || pageCount(a) - pageCount(b));
}

/** The changes of one file of a suite. They do not depend on the other files. */
export function changeIdsOf(file: FileResult): string[] {
  return [...new Set(identify(file, true).map(({ id }) => id))];
}

export function pageCount({ files }: Change): number {
  return files.reduce((sum, { pages }) => sum + pages.length, 0);
}

/** The paths of a pair differ from run to run, so only a suite's names enter an id. */
function identify(file: FileResult, isNamed: boolean): { id: string; sighting: Sighting }[] {
  return sightingsOf(file).map((sighting) => ({
    id: digestOf([sighting.kind, sighting.key, sighting.isOwn && isNamed && file.name], ID_DIGITS),
    sighting,
  }));
}
