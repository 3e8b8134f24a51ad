import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHROMIUM, ensureSystemPackages } from '../setup/system-packages.mjs';
import { cached, PDFWRITE } from './workloads.mjs';

const WORDS = `account balance carried forward during each financial year including all charges payments received
  interest and adjustments for the period under review with notes on every item of substance`.split(/\s+/);

/** 100 tagged pages of HTML, printed by Chromium twice as they are and once with each edit, and a rewrite of the first. */
export function printedByChromium() {
  return cached('chromium', ({ folder, run }) => {
    if (!ensureSystemPackages([CHROMIUM])) process.exit(2);
    const flags = ['--headless', '--disable-gpu', '--disable-background-networking', '--disable-component-update'];
    if (process.getuid() === 0) flags.push('--no-sandbox');
    const page = join(folder, 'report.html');
    const edits = { first: {}, second: {}, word: { verdict: 'rejected' }, date: { day: 3 }, margin: { indent: 1.5 } };
    for (const [name, edit] of Object.entries(edits)) {
      writeFileSync(page, report(edit));
      const output = ['--no-pdf-header-footer', `--print-to-pdf=${name}.pdf`, '--user-data-dir=profile'];
      run('chromium', ...flags, ...output, pathToFileURL(page).href);
    }
    run('gs', ...PDFWRITE, '-o', 'rewritten.pdf', 'first.pdf');
  });
}

function report({ verdict = 'approved', day = 2, indent = 0 }) {
  const sections = times(100, (page) => section(page, page === 49 ? verdict : 'approved'));
  const style = `body { font: 11pt sans-serif; padding-left: ${indent}pt } section { break-after: page }
    td { border: 1px solid; padding: 4pt 20pt } footer { position: fixed; bottom: 0; font-size: 8pt }`;
  const footer = `<footer>Printed on ${day} March</footer>`;
  return `<!doctype html><html lang="en"><title>Accounts</title><style>${style}</style>${sections}${footer}</html>`;
}

function section(page, verdict) {
  const word = (index, seed) => `${WORDS[(index * index + seed * (index + 7) + page) % WORDS.length]} `;
  const paragraphs = times(4, (seed) => `<p>${times(80, (index) => word(index, seed))}</p>`);
  const rows = times(8, (row) => `<tr><td>${word(row, 5)}</td><td>${(page + 3) * (row + 11)}.00</td></tr>`);
  return `<section><h1>Account ${page + 1}</h1>${paragraphs}<table>${rows}</table><p>It was ${verdict}.</p></section>`;
}

function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index)).join('');
}
