// Finds the snapshots that no test uses any more. In doubt, a snapshot is in use.
import { existsSync, lstatSync, readdirSync, rmdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { plural, printable } from '../model/printable.js';
import { removeOlder } from '../runtime/safe-write.js';
import { removeLeftovers } from './leftovers.js';
import { folderOf, isCut, mayGive, parseName, slugOf } from './names.js';

/** What is known of all the tests of one file. */
export interface Census {
  file: string;
  /** The stems of the snapshots that were asked for. */
  used: string[];
  /** The titles of the tests that may have other snapshots too, such as those that were skipped. */
  open: string[];
  /** Set if other projects may run the file as well. Their snapshots begin with their names, which are not known. */
  project?: string;
}

export interface Stale {
  /** A path without an extension. */
  stem: string;
  /** The snapshot, unless only the leftovers of its failure remain. */
  snapshot?: string;
}

const TEST_FILE = /\.[cm]?[jt]sx?$/;

/** For the end of a test file: removes what is stale or only lists it, and returns what to tell the user. */
export function sweep(census: Census, remove: boolean): string[] {
  const folder = folderOf(census.file);
  const parent = dirname(folder);
  // One test file of a folder speaks for those that are gone.
  const speaker = subfolders(parent).find((name) => !isOrphan(parent, name));
  const stale = [...staleIn(census), ...(speaker === basename(folder) ? orphansIn(parent) : [])];
  if (remove) removeStale(stale);
  return describeStale(stale, remove ? undefined : 'run the tests with -u');
}

export function staleIn({ file, used, open, project }: Census): Stale[] {
  const [stems, titles] = [new Set(used), open.map(slugOf)];
  const mayBeUsed = (slug: string): boolean => {
    if (project === undefined) return titles.some((title) => mayGive(title, slug));
    // A project's name that fills the whole slug leaves nothing to know its tests by.
    if (!mayGive(slugOf(project), slug, false) || slug === slugOf(project)) return true;
    // Any number of words may be the name of a project, such as "node 20" beside "node".
    const words = slug.split('-');
    const tails = words.map((_, start) => words.slice(start).join('-'));
    return tails.some((tail) => titles.some((title) => mayGive(title, tail, isCut(slug))));
  };
  return snapshotsIn(folderOf(file), ({ stem, slug }) => !stems.has(stem) && !mayBeUsed(slug));
}

/** The snapshots of the test files that are gone. `parent` is a `__pdf_snapshots__`. */
export function orphansIn(parent: string): Stale[] {
  return subfolders(parent).flatMap((name) => (isOrphan(parent, name) ? snapshotsIn(join(parent, name)) : []));
}

export function removeStale(stale: readonly Stale[]): void {
  for (const { stem, snapshot } of stale) {
    removeLeftovers(stem);
    if (snapshot) removeOlder(snapshot);
  }
  for (const folder of new Set(stale.map(({ stem }) => dirname(stem)))) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** `removal` ends the sentence "To remove them, …"; without it, they have been removed. */
export function describeStale(stale: readonly Stale[], removal?: string): string[] {
  const paths = stale.flatMap(({ snapshot }) => (snapshot ? [`  ${printable(snapshot)}`] : []));
  if (paths.length === 0) return [];
  const count = plural(paths.length, 'stale snapshot');
  if (removal === undefined) return [`Removed ${count}:`, ...paths];
  return [
    `Found ${count}, which no test uses:`,
    ...paths,
    `To remove ${paths.length > 1 ? 'them' : 'it'}, ${removal}.`,
  ];
}

function snapshotsIn(folder: string, isStale = (_: { stem: string; slug: string }): boolean => true): Stale[] {
  // Through a link, other test files may share the folder.
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const found = new Map<string, Stale>();
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const parsed = parseName(entry.name);
    if (!parsed || !entry.isFile() || !isStale(parsed)) continue;
    const stale = found.get(parsed.stem) ?? { stem: join(folder, parsed.stem) };
    if (!entry.name.includes('.', parsed.stem.length + 1)) stale.snapshot = join(folder, entry.name);
    found.set(parsed.stem, stale);
  }
  return [...found.values()];
}

function subfolders(parent: string): string[] {
  return readdirSync(parent)
    .filter((name) => TEST_FILE.test(name))
    .sort();
}

function isOrphan(parent: string, name: string): boolean {
  return !existsSync(join(dirname(parent), name));
}
