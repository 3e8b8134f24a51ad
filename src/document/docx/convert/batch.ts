import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { readTail } from '../../../runtime/bytes.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { type OfficeRun, runOffice } from './soffice.js';

/** Added to a file's time limit, since the first file's includes the start. */
const START_SECONDS = 5;

/** A file to convert. Those of one batch lie in one folder. */
export interface Order {
  /** Ends in `.docx`. */
  path: string;
  timeoutSeconds: number;
}

export type Outcome = 'converted' | 'refused' | 'crashed' | 'timeout';

export function pdfOf({ path }: Order): string {
  return path.replace(/docx$/, 'pdf');
}

/** Converts files in one process, and starts another for those that a bad one kept from their turn. */
export async function convertBatch(orders: Order[], workspace: Workspace): Promise<Outcome[]> {
  if (orders.length === 0) return [];
  const run = await convert(orders, workspace);
  // LibreOffice exits with 0 whatever it wrote, and does not name a file that it refuses.
  const outcomes = orders.map((order): Outcome => (isWhole(pdfOf(order)) ? 'converted' : 'refused'));
  const refusals = run.lines.filter((line) => line.startsWith('Error: ')).length;
  if (outcomes.filter((outcome) => outcome === 'refused').length <= refusals) return outcomes;
  if (orders.length === 1) return [run.outcome === 'done' ? 'refused' : run.outcome];

  const reached = outcomes.lastIndexOf('converted') + 1;
  return [
    ...outcomes.slice(0, reached),
    // The suspect is blamed only if it fails alone.
    ...(await convertBatch(orders.slice(reached, reached + 1), workspace)),
    ...(await convertBatch(orders.slice(reached + 1), workspace)),
  ];
}

function convert(orders: Order[], workspace: Workspace): Promise<OfficeRun> {
  const paths = orders.map(({ path }) => path);
  // Without the filter, it takes any file for what it seems to be.
  const options = ['--infilter=MS Word 2007 XML', '--convert-to', 'pdf', '--outdir', dirname(paths[0] as string)];
  const seconds = Math.max(...orders.map(({ timeoutSeconds }) => timeoutSeconds));
  return runOffice([...options, ...paths], START_SECONDS + seconds, workspace);
}

function isWhole(path: string): boolean {
  return existsSync(path) && readTail(path, 32).includes('%%EOF');
}
