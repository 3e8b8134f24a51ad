import { join } from 'node:path';
import type { Drawing } from '../document/pdf/poppler/frames.js';
import { plural } from '../model/printable.js';
import { checkFound, listPdfs } from './corpus.js';
import { type Defect, defectOf, type Outcome, plain } from './results.js';
import type { Suite } from './run.js';
import { asCandidate, drawCandidate, openSingle, type Single } from './single.js';

/** Draws every file of a corpus. Only a crash or a hang of Poppler fails. */
export function planSweep(corpus: string): Suite {
  const names = listPdfs(corpus);
  checkFound(names, corpus);
  return {
    command: 'sweep',
    original: null,
    candidate: corpus,
    notes: [],
    names,
    gone: [],
    inputs: [corpus, ...names.map((name) => join(corpus, name))],
    judge: ({ name, settings, workspace }) =>
      openSingle({ name, source: join(corpus, name) }, settings, workspace).then(drawFile, (error) =>
        fromDefect(defectOf(error)),
      ),
  };
}

async function drawFile(single: Single): Promise<Outcome> {
  const drawings = await asCandidate(single, (comparison) =>
    drawCandidate(comparison, async (_, { candidate }) => candidate.drawing as Drawing, isHard),
  );
  const defects = drawings.flatMap((drawing, index) => defectOfDrawing(index + 1, drawing) ?? []);
  const worst = defects.find(({ event }) => event === 'crashed') ?? defects[0];
  if (worst) return fromDefect(worst);
  const { length } = single.document.pages;
  return plain('PASS', `${drawings.length < length ? `${drawings.length} of ` : ''}${plural(length, 'page')} drawn`);
}

function defectOfDrawing(page: number, drawing: Drawing): Defect | undefined {
  if (drawing.frame === null) {
    const event = drawing.hard ? 'crashed' : 'unsupported';
    return { event, reason: `page ${page} could not be drawn: ${drawing.failure}` };
  }
  const loss = drawing.messages.find(({ mend }) => mend !== null);
  return loss && { event: 'malformed', reason: `page ${page} lost content: Poppler says "${loss.text}"; ${loss.mend}` };
}

function fromDefect({ event, reason }: Defect): Outcome {
  return event === 'crashed' ? { ...plain('FAIL', reason, event), level: 'pixels' } : plain('SKIP', reason, event);
}

function isHard(drawing: Drawing): boolean {
  return drawing.frame === null && drawing.hard;
}
