import { join } from 'node:path';
import type { Document, Drawing } from '../document/document.js';
import { withPages } from '../document/open.js';
import { type Answer, isUnknown } from '../model/answer.js';
import { plural } from '../model/printable.js';
import { type ChoiceValues, chooseFiles } from './choice.js';
import { checkFound, listFiles } from './corpus.js';
import { type Defect, defectOf, type Outcome, plain } from './results.js';
import type { FileJob, Suite } from './run.js';
import { drawAlone } from './single.js';

/** Draws every file of a corpus. Only a crash or a hang of Poppler or LibreOffice fails. */
export function planSweep(corpus: string, values: ChoiceValues): Suite {
  const choice = chooseFiles(values);
  const names = listFiles(corpus, choice);
  checkFound(names, corpus, choice);
  return {
    command: 'sweep',
    original: null,
    candidate: corpus,
    notes: [],
    names,
    gone: [],
    inputs: [corpus, ...names.map((name) => join(corpus, name))],
    judge: (job) =>
      withPages({ name: job.name, source: join(corpus, job.name) }, job.settings, job.workspace, (pdf) =>
        drawFile(pdf, job),
      ).catch((error) => fromDefect(defectOf(error))),
  };
}

async function drawFile(document: Document, job: FileJob): Promise<Outcome> {
  const hasCrashed = (drawing: Answer<Drawing>): boolean => isUnknown(drawing) && drawing.crashed === true;
  const drawings = await drawAlone(document, job, (_, { drawing }) => drawing as Answer<Drawing>, hasCrashed);
  const defects = drawings.flatMap((drawing, index) => defectOfDrawing(index + 1, drawing) ?? []);
  const worst = defects.find(({ event }) => event === 'crashed') ?? defects[0];
  if (worst) return fromDefect(worst);
  const { length } = document.pages;
  return plain('PASS', `${drawings.length < length ? `${drawings.length} of ` : ''}${plural(length, 'page')} drawn`);
}

function defectOfDrawing(page: number, drawing: Answer<Drawing>): Defect | undefined {
  if (isUnknown(drawing)) {
    const event = drawing.crashed ? 'crashed' : 'unsupported';
    return { event, reason: `page ${page} could not be drawn: ${drawing.unknown}` };
  }
  const loss = drawing.messages.find(({ mend }) => mend !== null);
  return loss && { event: 'malformed', reason: `page ${page} lost content: Poppler says "${loss.text}"; ${loss.mend}` };
}

function fromDefect({ event, reason }: Defect): Outcome {
  return event === 'crashed' ? { ...plain('FAIL', reason, event), level: 'pixels' } : plain('SKIP', reason, event);
}
