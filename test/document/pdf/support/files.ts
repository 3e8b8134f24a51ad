import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { samePageTest, toListed } from '../../../../src/document/pdf/listed.js';
import { ParsedPdf } from '../../../../src/document/pdf/objects/file.js';
import { scratch } from '../../../support/run.js';

export function open(bytes, password) {
  return toListed(new ParsedPdf(bytes, password));
}

/** For each page of the original: does the candidate's page of that number have the same fingerprint? */
export function samePages(original, candidate, password) {
  const files = { original: open(original), candidate: open(candidate, password) };
  const same = samePageTest(files);
  return files.original.tree.pages.map((_, index) => same({ original: index + 1, candidate: index + 1 }));
}

/** A digest of what Poppler makes of a page: its pixels, and its words with their boxes. */
export function look(bytes, page = 1) {
  const run = (tool, ...args) =>
    spawnSync(tool, ['-cropbox', '-f', `${page}`, '-l', `${page}`, ...args], { input: bytes, maxBuffer: 2 ** 26 })
      .stdout;
  const words = run('pdftotext', '-bbox', '-', '-')
    .toString()
    .replace(/^.*<body>/s, '');
  return createHash('sha256')
    .update(run('pdftoppm', '-r', '72', '-'))
    .update(words)
    .digest('hex');
}

/** The file as a tool writes it again. The command is followed by the input and output paths. */
export function rewrite(bytes, command) {
  const folder = scratch({ 'in.pdf': bytes });
  const [tool, ...args] = command.split(' ');
  execFileSync(tool, [...args, 'in.pdf', 'out.pdf'], { cwd: folder, stdio: 'pipe' });
  return readFileSync(join(folder, 'out.pdf'));
}

/** Throws unless `from` is there exactly once, so that no test edits nothing. */
export function replaceOnce(text, from, to) {
  const parts = text.split(from);
  if (parts.length !== 2) throw new Error(`${from} occurs ${parts.length - 1} times`);
  return parts.join(to);
}

export function patch(bytes, from, to) {
  return Buffer.from(replaceOnce(bytes.toString('latin1'), from, to), 'latin1');
}
