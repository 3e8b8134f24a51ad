import { CompareError } from './errors.js';
import { quote } from './printable.js';

/** Pages from 1, both ends included. `last` is Infinity for an open range such as `10-`. */
export interface PageRange {
  first: number;
  last: number;
}

/** Reads a list such as `1-3,7,10-`. `label` is the option that it came from. */
export function parsePageList(list: string, label = '--pages'): PageRange[] {
  return list.split(',').map((part) => {
    const [, from, dash, to] = /^(\d*)\s*(-?)\s*(\d*)$/.exec(part.trim()) ?? [];
    const first = Number(from || 1);
    const last = dash ? Number(to || Infinity) : first;
    const wellFormed = dash ? from || to : from && !to;
    if (wellFormed && first >= 1 && last >= first) return { first, last };
    throw new CompareError('bad-option', `${label} must list pages from 1, such as 1-3,7,10-, not ${quote(list)}.`);
  });
}

/** Whether the list has `page`, or any page from there to `through`. */
export function includesPage(ranges: readonly PageRange[], page: number, through: number = page): boolean {
  return ranges.some(({ first, last }) => through >= first && page <= last);
}
