import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { makePdf, text } from './pdf.js';
import { scratch } from './run.js';

/** A PDF of small pages with one line each, which is quick to draw. */
export function cards(...lines) {
  return makePdf(lines.map((line) => ({ content: text(line, 20, 50), size: [200, 100] })));
}

/** a.pdf; b.pdf, with one other digit on page 2 of 3; and short.pdf, which lacks page 3. */
export const SAMPLES = {
  'a.pdf': cards('Invoice', 'Total 1238', 'Thank you'),
  'b.pdf': cards('Invoice', 'Total 1288', 'Thank you'),
  'short.pdf': cards('Invoice', 'Total 1238'),
};

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

/** A PATH on which the given shell scripts stand in for programs. */
export function pathWith(scripts) {
  const folder = scratch(
    Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return folder + delimiter + process.env.PATH;
}

/** The end of a stand-in's script, which hands the call on to the real program. */
export function real(tool = 'pdftoppm') {
  return `PATH=\${PATH#*:} exec ${tool} "$@"`;
}
