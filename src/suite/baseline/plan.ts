import { join } from 'node:path';
import { popplerVersion } from '../../document/pdf/poppler/installed.js';
import { CompareError } from '../../model/errors.js';
import { flagOf } from '../../model/options.js';
import { plural, quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import type { BaselineValues, StoreName } from '../../model/suite.js';
import { isInside } from '../../runtime/inside.js';
import { chooseFiles } from '../choice.js';
import { checkFound, listFiles } from '../corpus.js';
import type { FileJob, Suite } from '../run.js';
import { checkStorable } from '../stored-json.js';
import { entriesOf, type Index } from './format.js';
import type { BaselineJob } from './store.js';

export interface BaselineRequest extends BaselineValues {
  corpus: string;
  settings: Settings;
}

const THRESHOLDS = ['ssim', 'ssimBlur', 'localP01', 'localThreshold', 'maxBadFraction'];

/** Options that would change a verdict, if the store kept what they need. */
const UNUSED: Record<StoreName, string[]> = {
  pdf: [],
  png: ['rule', 'checks', 'tolerance', 'strictText', 'ignoreText', 'matchPages', ...THRESHOLDS],
  structure: ['checks', 'matchPages'],
};

/** What `update` and `check` have in common. */
export function planBaseline(
  { corpus, baseline, threshold, settings }: BaselineRequest,
  index: Index | undefined,
  store: StoreName,
): Omit<Suite, 'command' | 'notes' | 'judge'> {
  if (isInside(corpus, baseline)) {
    const cause = `The baseline ${quote(baseline)} holds the corpus ${quote(corpus)}`;
    throw new CompareError('bad-option', `${cause}; give the baseline a folder of its own.`);
  }
  if (threshold !== undefined && store !== 'png') {
    const cause = `--threshold is for --store png, and ${quote(baseline)} has --store ${store}`;
    throw new CompareError('bad-option', `${cause}; leave it out.`);
  }
  const choice = chooseFiles(settings).given(index?.files ?? []);
  const names = listFiles(corpus, choice, [baseline]);
  checkFound(names, corpus, choice);
  checkStorable(names, { noun: 'baseline' });
  const present = new Set(names);
  return {
    original: baseline,
    candidate: corpus,
    names,
    gone: [...entriesOf(index).keys()].filter((name) => choice.takes(name) && !present.has(name)),
    inputs: [corpus, ...names.map((name) => join(corpus, name))],
    baseline,
    decisive: [store, threshold],
  };
}

export function baselineJob(job: FileJob, { corpus, threshold }: BaselineRequest): BaselineJob {
  const path = join(corpus, job.name);
  return { ...job, candidate: { name: path, source: path }, threshold };
}

/** Names what this run and the baseline do not have in common. */
export async function mismatches(index: Index | undefined, store: StoreName, settings: Settings): Promise<string[]> {
  const isUsed = (name: string): boolean =>
    name === 'checks' && store === 'structure' && settings.checks.includes('layout');
  const unused = UNUSED[store].filter((name) => settings.chosen.includes(name) && !isUsed(name)).map(flagOf);
  const notes = unused.length > 0 ? [`With --store ${store}, these have no effect: ${unused.join(', ')}.`] : [];
  if (store !== 'png') return notes;
  const poppler = await popplerVersion();
  for (const entry of index?.files ?? []) {
    if (entry.store !== 'png') continue;
    if (entry.poppler !== poppler)
      notes.push(`The baseline has pages drawn by Poppler ${entry.poppler}; this is ${poppler}.`);
    if (settings.maxPages === undefined && entry.pages > (entry.max_pages ?? Infinity)) {
      notes.push(
        `The baseline holds at most ${plural(entry.max_pages ?? 0, 'page')} of a file; later pages were not checked.`,
      );
    }
  }
  return [...new Set(notes)];
}
