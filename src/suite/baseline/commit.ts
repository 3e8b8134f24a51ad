import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StoreName } from '../../model/suite.js';
import { sameBytes } from '../../runtime/bytes.js';
import { placeBelow, pruneEmpty } from '../../runtime/inside.js';
import { removeOlder, removePartials, writeWhole } from '../../runtime/safe-write.js';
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
    await writeIndex(baseline, { store, files: [], ...before, unfinished: [...claimed] });
    for (const [path, source] of sources) {
      const target = join(baseline, path);
      if (!existsSync(target) || !sameBytes(source, target)) await writeWhole(target, readFileSync(source));
    }
    await writeIndex(baseline, { ...after, unfinished: obsolete });
    for (const path of obsolete) {
      removeOlder(placeBelow(baseline, path));
      pruneEmpty(baseline, dirname(path));
    }
    await writeIndex(baseline, after);
  });
}
