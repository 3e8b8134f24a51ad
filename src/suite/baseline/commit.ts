import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StoreName } from '../../model/suite.js';
import { sameBytes } from '../../runtime/bytes.js';
import { placeBelow, pruneEmpty } from '../../runtime/inside.js';
import { partialIn, removeOlder, removePartials, writing } from '../../runtime/safe-write.js';
import { byName } from '../corpus.js';
import { entriesOf, ownedPaths, pathsOf, readIndex, writeIndex } from './format.js';
import { withLock } from './lock.js';
import type { Captured } from './store.js';

/** The new entry of each name that has one; null removes the entry. */
export type Changes = Map<string, Captured | null>;

/**
 * Writes the changes into the baseline. The index claims each path before it is written and until it is deleted,
 * so wherever this is killed, every file is whole and the next update knows which are its own.
 */
export function commit(baseline: string, store: StoreName, changes: Changes): Promise<void> {
  return withLock(baseline, async () => {
    // Read again, since another shard may have finished meanwhile.
    const before = readIndex(baseline);
    if (changes.size === 0 && before?.store === store && !before.unfinished) return;
    const entries = entriesOf(before);
    const sources = new Map<string, string>();
    for (const [name, captured] of changes) {
      entries.delete(name);
      if (!captured) continue;
      entries.set(name, captured.entry);
      for (const [place, path] of pathsOf(captured.entry).entries()) sources.set(path, captured.files[place] as string);
    }
    const after = { store, files: [...entries.values()].sort(byName) };
    const kept = ownedPaths(after);
    const obsolete = [...ownedPaths(before)].filter((path) => !kept.has(path));

    for (const folder of new Set(['.', ...(before?.unfinished ?? []).map((path) => dirname(path))])) {
      removePartials(folder === '.' ? baseline : placeBelow(baseline, folder));
    }
    const claimed = new Set([...(before?.unfinished ?? []), ...sources.keys()]);
    try {
      const copies = copyIn(baseline, sources);
      await writeIndex(baseline, { store, files: [], ...before, unfinished: [...claimed] });
      for (const [target, copy] of copies) {
        writing(target, () => mkdirSync(dirname(target), { recursive: true }));
        writing(target, () => renameSync(copy, target));
      }
    } finally {
      removePartials(baseline);
    }
    await writeIndex(baseline, { ...after, unfinished: obsolete });
    for (const path of obsolete) {
      removeOlder(placeBelow(baseline, path));
      pruneEmpty(baseline, dirname(path));
    }
    await writeIndex(baseline, after);
  });
}

/** Gives each file that changes its new copy. All are made before any is replaced, in case the disk fills up. */
function copyIn(baseline: string, sources: Map<string, string>): Map<string, string> {
  const copies = new Map<string, string>();
  for (const [path, source] of sources) {
    const [target, copy] = [join(baseline, path), partialIn(baseline)];
    if (existsSync(target) && sameBytes(source, target)) continue;
    writing(target, () => writeFileSync(copy, readFileSync(source)));
    copies.set(target, copy);
  }
  return copies;
}
