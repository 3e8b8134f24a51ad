import { accessSync, constants, statSync } from 'node:fs';
import { join } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { Pair } from '../../model/sides.js';
import type { Span } from './revisions.js';
import { askGit } from './run-git.js';

/** A file on one side. */
export interface Version {
  /** The path from the repository's top. */
  name: string;
  kind: 'file' | 'link' | 'submodule';
  /** The hash of its content, where that is known. */
  id?: string;
  /** Whether git has this content; otherwise only the working tree does. */
  isStored: boolean;
  isTracked: boolean;
}

/** An added or removed file has one side, and a renamed one two names. */
export type Difference = Partial<Pair<Version>>;

const KINDS: Record<string, Version['kind']> = { 120000: 'link', 160000: 'submodule' };
/** Two modes, two hashes, a status and a name; a rename has a second name. */
const RAW_RECORD = /:(\d+) (\d+) (\w+) (\w+) (?:R\d*\0([^\0]+)|\w+)\0([^\0]+)\0/g;

/** The files and submodules that differ, of those that are `wanted`. Paths are git's pathspecs. */
export async function listDifferences(
  span: Span,
  paths: readonly string[],
  wanted: (version: Version) => boolean,
): Promise<Difference[]> {
  for (const path of paths) await checkMatches(span, path);
  const pathspecs = paths.length > 0 ? paths : [':/'];
  const all = [...(await tracked(span, pathspecs)), ...(await untracked(span, pathspecs))];
  const kept = (version?: Version): Version | undefined => (version && wanted(version) ? version : undefined);
  const differences = all.map(({ original, candidate }) => ({ original: kept(original), candidate: kept(candidate) }));
  await hashWorkingFiles(
    span.root,
    differences.flatMap(({ candidate }) => candidate ?? []),
  );
  return joinHalves(joinHalves(differences, 'name'), 'id').filter(
    ({ original, candidate }) => original?.name !== candidate?.name || original?.id !== candidate?.id,
  );
}

/** `git diff` itself would refresh the index, and follow the user's settings for display. */
async function tracked({ cwd, original, candidate }: Span, pathspecs: readonly string[]): Promise<Difference[]> {
  const command = candidate ? ['diff-tree', '-r', original.tree, candidate.tree] : ['diff-index', original.tree];
  const raw = await askGit([...command, '--raw', '-z', '--no-abbrev', '--find-renames', '--', ...pathspecs], { cwd });
  const version = (name: string, mode: string, id: string): Version | undefined => {
    if (Number(mode) === 0) return undefined;
    const isStored = /[^0]/.test(id);
    return { name, kind: KINDS[mode] ?? 'file', id: isStored ? id : undefined, isStored, isTracked: true };
  };
  return [...raw.matchAll(RAW_RECORD)].map(([, oldMode = '', mode = '', oldId = '', id = '', oldName, name = '']) => ({
    original: version(oldName ?? name, oldMode, oldId),
    candidate: version(name, mode, id),
  }));
}

async function untracked({ cwd, candidate }: Span, pathspecs: readonly string[]): Promise<Difference[]> {
  if (candidate) return [];
  const names = await askGit(['ls-files', '-z', '--others', '--exclude-standard', '--full-name', '--', ...pathspecs], {
    cwd,
  });
  return names
    .split('\0')
    .slice(0, -1)
    .map((name) => ({ candidate: { name, kind: 'file', isStored: false, isTracked: false } }));
}

/** To git, a misspelt path is one in which nothing changed. */
async function checkMatches(span: Span, path: string): Promise<void> {
  const nothing = { label: '', tree: await askGit(['hash-object', '-t', 'tree', '--stdin'], span) };
  for (const candidate of [span.original, span.candidate]) {
    if ((await tracked({ ...span, original: nothing, candidate }, [path])).length > 0) return;
  }
  if ((await untracked(span, [path])).length > 0) return;
  throw new CompareError('missing-file', `On neither side does git know a file at ${quote(path)}; check the path.`);
}

/** Git lists every file whose time stamp changed. Its hash, after git's filters, tells whether its content did. */
async function hashWorkingFiles(root: string, versions: Version[]): Promise<void> {
  const unknown = versions.filter(({ id, kind, name }) => !id && kind === 'file' && isReadable(join(root, name)));
  if (unknown.length === 0) return;
  const input = unknown.map(({ name }) => `"${name.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
  const ids = (await askGit(['hash-object', '--stdin-paths'], { cwd: root, input })).split('\n');
  for (const [index, version] of unknown.entries()) version.id = ids[index];
}

/** Joins a removed file to an added one with the same name or content: git does not, where one is untracked. */
function joinHalves(differences: Difference[], key: 'name' | 'id'): Difference[] {
  const removed = new Map(differences.filter((each) => !each.candidate).map((each) => [each.original?.[key], each]));
  removed.delete(undefined);
  const joined = new Set<Difference>();
  const all = differences.map((each) => {
    const other = each.original ? undefined : removed.get(each.candidate?.[key]);
    if (!other || joined.has(other)) return each;
    joined.add(other);
    return { original: other.original, candidate: each.candidate };
  });
  return all.filter((each) => !joined.has(each));
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
