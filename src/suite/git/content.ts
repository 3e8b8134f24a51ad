import { join, posix } from 'node:path';
import { CompareError } from '../../model/errors.js';
import type { NamedSource } from '../../model/input.js';
import { quote } from '../../model/printable.js';
import type { Side } from '../../model/sides.js';
import type { Version } from './differences.js';
import type { Revision, Span } from './revisions.js';
import { askGit, type GitOptions, runGit } from './run-git.js';

const LFS_POINTER = 'version https://git-lfs';

/** A version as a checkout would write it. */
export async function contentOf(version: Version, side: Side, span: Span, signal: AbortSignal): Promise<NamedSource> {
  const revision = span[side];
  const name = revision ? `${revision.label}:${version.name}` : version.name;
  const isLink = version.kind === 'link';
  if (!version.isStored || (isLink && !revision)) return { name, source: join(span.root, version.name) };
  const failure = (problem: string): CompareError => new CompareError('unreadable-file', `${quote(name)} ${problem}.`);
  const options: GitOptions = {
    cwd: span.root,
    signal,
    refusal: (said) => failure(`cannot be read from git (${said}); fetch it, and check its filter, such as Git LFS`),
  };
  const id = isLink ? await followLink(version, revision as Revision, options) : version.id;
  if (!id) throw failure('is a link to no file of that revision; compare its target');
  const source = await runGit(['cat-file', '--filters', `--path=${version.name}`, id], options);
  if (source.toString('latin1', 0, LFS_POINTER.length) !== LFS_POINTER) return { name, source };
  // Filters follow the attributes that are checked out, which need not be those of this revision.
  const refusal = (said: string): CompareError =>
    failure(`is in Git LFS, which did not deliver it (${said}); install Git LFS, and run "git lfs fetch --all"`);
  return { name, source: await runGit(['lfs', 'smudge', '--', version.name], { ...options, input: source, refusal }) };
}

async function followLink(
  { name, id = '' }: Version,
  { tree }: Revision,
  options: GitOptions,
): Promise<string | undefined> {
  // Git follows further links, but not a target that starts with "./".
  const target = await askGit(['cat-file', 'blob', id], options);
  if (posix.isAbsolute(target)) return undefined;
  const link = `${tree}:${posix.join(posix.dirname(name), target)}`;
  const answer = await askGit(['cat-file', '--batch-check', '--follow-symlinks'], { ...options, input: `${link}\n` });
  return /^(\w+) blob \d+$/.exec(answer)?.[1];
}
