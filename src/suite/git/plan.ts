import { join } from 'node:path';
import pLimit from 'p-limit';
import { locate } from '../../document/locate.js';
import type { NamedSource } from '../../model/input.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { awaitSides, type Pair, type Side } from '../../model/sides.js';
import { compareDocuments } from '../../run/documents.js';
import { followLinks } from '../../runtime/safe-write.js';
import { chooseFiles } from '../choice.js';
import { fromReport, type Outcome, plain } from '../results.js';
import { type FileJob, MISSPELT, type Suite } from '../run.js';
import { contentOf } from './content.js';
import { type Difference, listDifferences, type Version } from './differences.js';
import { resolveSpan, type Span } from './revisions.js';

/** Many Word files are in work at once, and must not each hold a process of git and its output. */
const reading = pLimit(8);

export interface GitRequest {
  /** None, one, two or a range, as `git diff` takes them. */
  revisions: readonly string[];
  paths: readonly string[];
  cwd: string;
}

/** Compares the documents that differ between two revisions, or between one and the working tree. */
export async function planGit({ revisions, paths, cwd }: GitRequest, settings: Settings): Promise<Suite> {
  const choice = chooseFiles(settings);
  const span = await resolveSpan(revisions, cwd);
  const ownReport = settings.diffPdf && followLinks(settings.diffPdf);
  const isWanted = ({ name, kind, isTracked }: Version): boolean =>
    kind === 'submodule'
      ? !choice.skips(name)
      : choice.takes(name) && (isTracked || join(span.root, name) !== ownReport);
  const all = await listDifferences(span, paths, isWanted);
  const files = new Map(all.filter((each) => !isSubmodule(each)).map((each) => [nameOf(each), each]));
  const names = [...files.keys()].sort();
  const notes = all
    .filter(isSubmodule)
    .map((each) => `The submodule ${quote(nameOf(each))} differs, and was not looked into.`);
  return {
    command: 'git',
    original: span.original.label,
    candidate: span.candidate?.label ?? 'working tree',
    notes: names.length > 0 ? notes : [...notes, `No ${choice.noun} differs.`],
    names: names.filter((name) => files.get(name)?.candidate),
    gone: names.filter((name) => !files.get(name)?.candidate),
    inputs: names.map((name) => join(span.root, name)),
    decisive: [span.original.tree, span.candidate?.tree],
    sourceOn: (side, { name, workspace }) =>
      contentOf(files.get(name)?.[side] as Version, side, span, workspace.signal),
    judge: (job) => judge(files.get(job.name) as Difference, span, job),
  };
}

async function judge({ original, candidate }: Difference, span: Span, job: FileJob): Promise<Outcome> {
  // Several such names can read alike, and one would then hide the others.
  if (job.name.includes('\ufffd')) return plain('ERROR', MISSPELT);
  if (!candidate) return plain('FAIL', `removed: only ${span.original.label} has it`, 'removed');
  if (!original) {
    const reason = `added: ${span.original.label} does not have it${candidate.isTracked ? '' : '; it is untracked'}`;
    return plain('FAIL', reason, 'added');
  }
  if (original.name === candidate.name) return compare({ original, candidate }, span, job);
  const renamed = { event: 'renamed', renamed_from: original.name } as const;
  const reason = `renamed from ${original.name}`;
  if (original.id === candidate.id && original.kind === 'file') return { ...plain('PASS', reason), ...renamed };
  const outcome = await compare({ original, candidate }, span, job);
  // Git goes by shared bytes, and two documents with the same fonts have many.
  return { ...outcome, ...renamed, reason: outcome.verdict === 'PASS' ? reason : `${reason}, or added in its place` };
}

async function compare(versions: Pair<Version>, span: Span, { settings, workspace }: FileJob): Promise<Outcome> {
  const read = async (side: Side): Promise<NamedSource> => {
    const { name, path } = await locate(await contentOf(versions[side], side, span, workspace.signal), workspace);
    return { name, source: path };
  };
  const sources = await awaitSides((side) => reading(read, side));
  return fromReport(await compareDocuments(sources, settings, workspace));
}

function nameOf({ original, candidate }: Difference): string {
  return ((candidate ?? original) as Version).name;
}

function isSubmodule({ original, candidate }: Difference): boolean {
  return [original, candidate].every((version) => !version || version.kind === 'submodule');
}
