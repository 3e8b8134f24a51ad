import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makePdf, seeded, text } from './pdf.js';
import { scratch } from './run.js';

/** Pages of 300 × 120 pt. */
export function slips(contents, entries = '') {
  return makePdf(contents.map((content) => ({ content, size: [300, 120], entries })));
}

export function throughGhostscript(pdf, ...flags) {
  const cwd = scratch({ 'in.pdf': pdf });
  execFileSync('gs', ['-q', '-sDEVICE=pdfwrite', '-dAutoRotatePages=/None', ...flags, '-o', 'out.pdf', 'in.pdf'], {
    cwd,
  });
  return readFileSync(join(cwd, 'out.pdf'));
}

export function verdicts(report) {
  return report.results.map(({ verdict }) => verdict);
}

/** Seeded lines of made-up words. */
export function prose(seed, count) {
  const random = seeded(seed);
  const word = () => Array.from({ length: 2 + random() * 6 }, () => 'etaoinshrdlu'[Math.floor(random() * 12)]).join('');
  return Array.from({ length: count }, () => Array.from({ length: 4 + random() * 5 }, word).join(' '));
}

/** A PDF from the lines of each page. `furniture` gives more content for a page's number. */
export function book(pages, furniture = (_page) => '') {
  const content = (lines) => lines.map((line, row) => text(line, 30, 200 - 13 * row, 10)).join('');
  return makePdf(pages.map((lines, index) => ({ content: content(lines) + furniture(index + 1), size: [300, 260] })));
}
