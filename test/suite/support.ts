import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { cards } from '../support/documents.js';
import { makePdf, text } from '../support/pdf.js';
import { scratch } from '../support/run.js';

export const OLD = cards('Invoice', 'Total 1238');
export const NEW = cards('Invoice', 'Total 1288');
export const LETTER = cards('Dear reader');
/** It opens, but its page draws an image that is not there. */
export const LOSSY = makePdf([{ content: `${text('Logo', 20, 50)}/Im9 Do`, size: [200, 100] }]);

/** The same pages in other bytes. */
export function regenerated(pdf) {
  return qpdf(pdf, '--object-streams=generate');
}

export function locked(pdf) {
  return qpdf(pdf, '--encrypt', 'secret', 'secret', '256', '--');
}

function qpdf(pdf, ...flags) {
  const cwd = scratch({ 'in.pdf': pdf });
  execaSync('qpdf', ['in.pdf', ...flags, 'out.pdf'], { cwd });
  return readFileSync(join(cwd, 'out.pdf'));
}

/** The files below a folder, sorted. */
export function tree(...path) {
  const folder = join(...path);
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();
}

/** Changes whenever a file below the folder is written, even with the same bytes. */
export function stamps(folder) {
  const stamp = ({ ino, mtimeNs }) => `${ino} ${mtimeNs}`;
  return Object.fromEntries(tree(folder).map((name) => [name, stamp(statSync(join(folder, name), { bigint: true }))]));
}

/** Each file's name with its verdict and event. */
export function verdicts({ files }) {
  return Object.fromEntries(files.map(({ name, verdict, event }) => [name, event ? `${verdict} ${event}` : verdict]));
}
