import type { Spot, ViewFile } from '../html/view.js';
import { documentChanges, OVERVIEW, TEXT } from './stops.js';

/** What a screen reader says of a place. */
export function announce(file: ViewFile, spot: Spot, inSuite: boolean): string[] {
  const page = file.pages[spot.page];
  const finding = (spot.page === OVERVIEW ? documentChanges(file) : page?.findings)?.[spot.finding];
  const words = (finding?.words ?? [])
    .slice(0, 3)
    .map(({ original, candidate }) => `was ${original || 'nothing'}, now ${candidate || 'nothing'}`);
  const place = page?.title ?? (spot.page === TEXT ? 'Text' : 'Overview');
  return [inSuite ? file.name : '', place, finding?.title ?? '', ...words].filter(Boolean);
}
