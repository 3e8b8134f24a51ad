import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import { askGit } from './run-git.js';

export interface Revision {
  /** What reports call it. */
  label: string;
  tree: string;
}

/** Two states of a repository. */
export interface Span {
  /** Where paths given by the user start. */
  cwd: string;
  /** Where the names of files start. */
  root: string;
  original: Revision;
  /** Absent for the working tree. */
  candidate?: Revision;
}

/** Reads revisions as `git diff` does. */
export async function resolveSpan(revisions: readonly string[], cwd: string): Promise<Span> {
  const { root, hasWorkingTree } = await findRepository(cwd);
  const [first = 'HEAD', second] = revisions;
  const [, left, dots, right] = /^([^:]*?)(\.\.\.?)(.*)$/s.exec(first) ?? [];
  if (revisions.length > (dots ? 1 : 2))
    throw mistake('Name at most two revisions or one range, and put -- before paths');
  const [from, to] = dots ? [left || 'HEAD', right || 'HEAD'] : [first, second];
  const original = await resolveRevision(from, cwd);
  if (to === undefined) {
    if (!hasWorkingTree) throw mistake(`There is no working tree in ${quote(root)}; name two revisions`);
    return { cwd, root, original };
  }
  const candidate = await resolveRevision(to, cwd);
  return { cwd, root, original: dots === '...' ? await mergeBase(from, to, cwd) : original, candidate };
}

async function findRepository(cwd: string): Promise<{ root: string; hasWorkingTree: boolean }> {
  const folder = quote(resolve(cwd));
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CompareError('missing-file', `The folder ${folder} does not exist; check the path.`);
  }
  const refusal = (said: string): CompareError =>
    new CompareError('missing-file', `Git finds no repository to use in ${folder}: ${said}; run this inside one.`);
  const hasWorkingTree = (await askGit(['rev-parse', '--is-inside-work-tree'], { cwd, refusal })) === 'true';
  return {
    hasWorkingTree,
    root: hasWorkingTree ? await askGit(['rev-parse', '--show-toplevel'], { cwd }) : resolve(cwd),
  };
}

async function resolveRevision(label: string, cwd: string): Promise<Revision> {
  const refusal = (): CompareError =>
    mistake(`${quote(label)} is not a revision of this repository; commit or fetch it, or put -- before a path`);
  if (/^[-^]/.test(label)) throw refusal();
  const verify = (name: string): Promise<string> => askGit(['rev-parse', '--verify', name], { cwd, refusal });
  // In two steps, since ":/words" would take the suffix for more words.
  return { label, tree: await verify(`${await verify(label)}^{tree}`) };
}

async function mergeBase(from: string, to: string, cwd: string): Promise<Revision> {
  const refusal = (): CompareError =>
    mistake(`${quote(from)} and ${quote(to)} have no common ancestor; in a shallow clone, run "git fetch --unshallow"`);
  const commit = await askGit(['merge-base', from, to], { cwd, refusal });
  return resolveRevision(await askGit(['rev-parse', '--short', commit], { cwd }), cwd);
}

function mistake(problem: string): CompareError {
  return new CompareError('bad-option', `${problem}.`);
}
