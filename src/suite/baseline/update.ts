import { existsSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { plural, quote } from '../../model/printable.js';
import type { Report } from '../../model/report.js';
import { countChanges } from '../../model/structure.js';
import type { StoreName, UpdateValues } from '../../model/suite.js';
import { placeBelow } from '../../runtime/inside.js';
import { checkWritableFolder } from '../../runtime/safe-write.js';
import { isPdfName } from '../choice.js';
import { isAllSkipped, type Outcome, plain } from '../results.js';
import type { Suite } from '../run.js';
import { Acceptance } from './accept.js';
import { noLongerReadable, planCheck } from './check.js';
import { type Changes, commit } from './commit.js';
import { capture, compareWithEntry, lostFile } from './entries.js';
import { type Entry, entriesOf, ownedPaths, pathsOf, readIndex } from './format.js';
import { type BaselineRequest, baselineJob, mismatches, planBaseline } from './plan.js';
import type { BaselineJob, Captured } from './store.js';

const NAMED_PAGES = 8;
const UNCHANGED = plain('PASS', 'unchanged', 'unchanged');
const DRY_RUN = 'This was a dry run: the baseline is as it was.';

/** Approves the present state of a corpus, or of the `chosen` files and folders in it. */
export async function planUpdate(request: BaselineRequest & UpdateValues, chosen: readonly string[]): Promise<Suite> {
  const { corpus, baseline, settings, accept, dryRun } = request;
  if (isPdfName(corpus) && existsSync(corpus) && statSync(corpus).isFile()) {
    const mend = 'name the corpus first and the file after it, as in "baseline update CORPUS FILE"';
    throw new CompareError('bad-option', `${quote(corpus)} is a file; ${mend}.`);
  }
  const acceptance = new Acceptance(accept ?? []);
  const check = accept && (await planCheck(request));
  const index = readIndex(baseline);
  const store = request.store ?? index?.store ?? 'pdf';
  const isPart = [chosen, settings.include, settings.exclude].some((list) => list?.length);
  if (index && store !== index.store && isPart) {
    const cause = `The baseline ${quote(baseline)} has --store ${index.store}`;
    throw new CompareError(
      'bad-option',
      `${cause}; leave out --store, or convert it whole by naming and excluding no files.`,
    );
  }
  const plan = planBaseline(request, index, store);
  if (!dryRun) checkWritableFolder(baseline);
  const isChosen = chooser(chosen, [...plan.names, ...plan.gone], corpus);
  const [entries, owned, gone] = [entriesOf(index), ownedPaths(index), new Set(plan.gone)];
  const changes: Changes = new Map();
  const tell = (outcome: Outcome): Outcome =>
    dryRun && outcome.verdict === 'PASS' ? { ...outcome, reason: `would be ${outcome.reason}` } : outcome;
  return {
    ...plan,
    command: 'baseline update',
    names: plan.names.filter(isChosen),
    gone: plan.gone.filter(isChosen),
    notes: [...(await mismatches(index, store, settings)), ...(dryRun ? [DRY_RUN] : [])],
    async judge(job) {
      // What is accepted must be seen whole, whatever would stop a check early.
      const checked = await check?.judge({ ...job, settings: { ...job.settings, failFast: false } });
      if (checked?.verdict === 'SKIP') return checked;
      if (checked?.verdict === 'PASS') return UNCHANGED;
      const refusal = checked && acceptance.refusal({ name: job.name, ...checked });
      if (refusal) return refusal;
      if (gone.has(job.name)) {
        changes.set(job.name, null);
        return tell(plain('PASS', 'removed', 'removed'));
      }
      const { outcome, captured } = await review(
        baseline,
        store,
        entries.get(job.name),
        baselineJob(job, request),
        checked?.report,
      );
      if (!captured) return outcome;
      checkFree(baseline, captured.entry, owned);
      changes.set(job.name, captured);
      return tell(outcome);
    },
    async finish({ files, shard }) {
      // A shard has only some of the changes.
      if (!shard) acceptance.checkAllMet();
      if (dryRun || (!shard && isAllSkipped(files))) return;
      // After --fail-fast, files that were under way have changes that nobody was told of.
      const reported = new Set(files.map(({ name }) => name));
      await commit(baseline, store, new Map([...changes].filter(([name]) => reported.has(name))));
    },
  };
}

/** Decides what becomes of one file's entry. Without `captured`, it stays as it is. */
async function review(
  baseline: string,
  store: StoreName,
  older: Entry | undefined,
  job: BaselineJob,
  checked?: Report | null,
): Promise<{ outcome: Outcome; captured?: Captured }> {
  const approved = older && older.store !== 'skipped' && !lostFile(baseline, older) ? older : undefined;
  let why = approved ? `from --store ${approved.store} to ${store}` : 'its stored files were missing';
  if (approved?.store === store) {
    const compared = checked ?? (await compareWithEntry(baseline, approved, job).catch(unusableEntry));
    if (typeof compared === 'string') why = compared;
    else if ('reason' in compared) return { outcome: noLongerReadable(compared) };
    else if (compared.passed) return { outcome: UNCHANGED };
    else why = describeChange(compared);
  }
  const captured = await capture(store, job, older);
  if ('entry' in captured) {
    const isNew = !older || older.store === 'skipped';
    return { outcome: isNew ? plain('PASS', 'added', 'added') : plain('PASS', `updated: ${why}`, 'updated'), captured };
  }
  if (approved) return { outcome: noLongerReadable(captured) };
  const outcome = plain('SKIP', captured.reason, captured.event);
  // The wording of a reason may change with Poppler's version, which is no change to review.
  if (older?.store === 'skipped') return { outcome };
  return { outcome, captured: { entry: { name: job.name, store: 'skipped', reason: captured.reason }, files: [] } };
}

/** A damaged entry is replaced like an outdated one; a mistake in the options must replace nothing. */
function unusableEntry(error: unknown): string {
  const kept = [
    'bad-option',
    'nothing-to-compare',
    'poppler-missing',
    'poppler-failed',
    'libreoffice-missing',
    'unwritable-output',
  ];
  if (!(error instanceof CompareError) || kept.includes(error.code)) throw error;
  return error.message.replace(/;[^;]*$/, '');
}

function describeChange({ page_counts: counts, results, structure_changes }: Report): string {
  const pages = (proven: boolean, what: string): string | false => {
    const numbers = results.filter(({ verdict, level }) => verdict !== 'PASS' && (level !== null) === proven);
    const list = numbers.map(({ page }) => page).join(', ');
    const subject = numbers.length > NAMED_PAGES ? `${numbers.length} pages` : `page${numbers[1] ? 's' : ''} ${list}`;
    return numbers.length > 0 && `${subject} ${what}`;
  };
  const parts = [
    counts.original !== counts.candidate && `${plural(counts.original, 'page')} became ${counts.candidate}`,
    pages(true, 'changed'),
    pages(false, 'could not be compared'),
    ...countChanges(structure_changes),
  ];
  return parts.filter(Boolean).join(', ') || 'it did not pass';
}

function checkFree(baseline: string, entry: Entry, owned: ReadonlySet<string>): void {
  for (const name of pathsOf(entry)) {
    const path = placeBelow(baseline, name);
    if (owned.has(name) || !existsSync(path)) continue;
    const message = `${quote(path)} is in the way, and no update of this baseline wrote it; move it elsewhere.`;
    throw new CompareError('unwritable-output', message);
  }
}

/** A choice is a path below the corpus, or one that leads there from the working folder. */
function chooser(chosen: readonly string[], names: string[], corpus: string): (name: string) => boolean {
  const covers = (choice: string, name: string): boolean => choice === '' || `${name}/`.startsWith(`${choice}/`);
  const choices = chosen.map((given) => {
    const found = [resolve(given), resolve(corpus, given)]
      .map((path) => relative(corpus, path).replaceAll(sep, '/'))
      .find((choice) => names.some((name) => covers(choice, name)));
    if (found !== undefined) return found;
    const message = `${quote(given)} is neither a PDF in ${quote(corpus)} nor in its baseline; check the path.`;
    throw new CompareError('missing-file', message);
  });
  return (name) => choices.length === 0 || choices.some((choice) => covers(choice, name));
}
