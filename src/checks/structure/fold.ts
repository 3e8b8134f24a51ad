import { type Item, outlineOf } from '../../document/snapshot/item.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { uniquePairs } from './align.js';

/** A table that is on both sides, once and unchanged, is matched as one line instead of cell by cell. */
export function foldEqualTables(items: Pair<Item[]>): Pair<Item[]> {
  const pairs = uniquePairs(items, (entry) => (entry.type === 'table' ? outlineOf([entry]) : undefined));
  const numbers = new Map(pairs.flatMap((pair, index) => pair.map((table) => [table, String(index)] as const)));
  return mapSides((side) =>
    items[side].map((entry) => {
      const number = numbers.get(entry);
      return number ? { ...entry, attributes: new Map([['unchanged', number]]), children: [] } : entry;
    }),
  );
}
