import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import { type Defect, fromReport, type Outcome, plain } from '../results.js';
import type { Suite } from '../run.js';
import { capture, compareWithEntry } from './entries.js';
import { entriesOf, readIndex } from './format.js';
import { type BaselineRequest, baselineJob, mismatches, planBaseline } from './plan.js';

const APPROVE = 'approve that with "baseline update"';

/** Compares a corpus with what was approved. It only reads the baseline. */
export async function planCheck(request: BaselineRequest): Promise<Suite> {
  const { baseline, settings } = request;
  const index = readIndex(baseline);
  if (!index) {
    const mend = 'check the path, or make one with "baseline update"';
    throw new CompareError('missing-file', `There is no baseline in ${quote(baseline)}; ${mend}.`);
  }
  if ((request.store ?? index.store) !== index.store) {
    const cause = `The baseline ${quote(baseline)} has --store ${index.store}, not ${request.store}`;
    throw new CompareError('bad-option', `${cause}; leave out --store, or convert it with "baseline update".`);
  }
  const plan = planBaseline(request, index, index.store);
  const [entries, gone] = [entriesOf(index), new Set(plan.gone)];
  const interrupted = index.unfinished ? ['An update of the baseline was interrupted; run it again.'] : [];
  return {
    ...plan,
    command: 'baseline check',
    repeated: { threshold: request.threshold, include: settings.include, exclude: settings.exclude },
    notes: [...interrupted, ...(await mismatches(index, index.store, settings))],
    async judge(fileJob) {
      const job = baselineJob(fileJob, request);
      const entry = entries.get(job.name);
      if (gone.has(job.name)) return plain('FAIL', `removed: its baseline entry is stale; ${APPROVE}`, 'removed');
      if (!entry) return plain('FAIL', `added: it is missing from the baseline; ${APPROVE}`, 'added');
      if (entry.store === 'skipped') {
        const now = await capture(index.store, job);
        if ('reason' in now) return plain('SKIP', now.reason, now.event);
        return plain('FAIL', `added: the baseline skipped it, but it can be read now; ${APPROVE}`, 'added');
      }
      const compared = await compareWithEntry(baseline, entry, job);
      return 'reason' in compared ? noLongerReadable(compared) : fromReport(compared);
    },
  };
}

export function noLongerReadable({ reason, event }: Defect): Outcome {
  return plain('FAIL', `it was approved, and can no longer be read: ${reason}`, event);
}
