import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHROMIUM, ensureSystemPackages } from '../setup/system-packages.mjs';
import { cached, PDFWRITE } from './workloads.mjs';

const WORDS = `account balance carried forward during each financial year including all charges payments received
  interest and adjustments for the period under review with notes on every item of substance`.split(/\s+/);
const EDITS = {
  first: {},
  second: {},
  number: { total: '1,287.80' },
  date: { day: 3 },
  margin: { indent: 3 },
  font: { face: 1 },
};

/** Each report has its two fonts, and the body of a page. */
export const REPORTS = {
  accounts: {
    fonts: ['Liberation Sans', 'Liberation Serif'],
    body: (page) => `${prose(page, 4)}${table(page, 8)}`,
  },
  charts: {
    fonts: ['DejaVu Serif', 'DejaVu Sans'],
    body: (page) => `${prose(page, 2)}${chart(page)}${table(page, 6)}`,
  },
};

/** 100 tagged pages of HTML, printed by Chromium twice as they are and once with each edit, and a rewrite of the first. */
export function printedByChromium(kind = 'accounts') {
  return cached(`chromium-${kind}`, ({ folder, run }) => {
    if (!ensureSystemPackages([CHROMIUM])) process.exit(2);
    const flags = ['--headless', '--disable-gpu', '--disable-background-networking', '--disable-component-update'];
    if (process.getuid() === 0) flags.push('--no-sandbox');
    const page = join(folder, 'report.html');
    for (const [name, edit] of Object.entries(EDITS)) {
      writeFileSync(page, report(REPORTS[kind], edit));
      const output = ['--no-pdf-header-footer', `--print-to-pdf=${name}.pdf`, '--user-data-dir=profile'];
      run('chromium', ...flags, ...output, pathToFileURL(page).href);
    }
    run('gs', ...PDFWRITE, '-o', 'rewritten.pdf', 'first.pdf');
  });
}

/** Two folders of 60 one-page reports, whose footers differ. */
export function printedBatch() {
  const printed = printedByChromium('charts');
  return cached('chromium-batch', ({ folder, qpdf }) => {
    for (const name of ['first', 'date']) {
      mkdirSync(join(folder, name));
      qpdf('--empty', '--pages', join(printed, `${name}.pdf`), '1-60', '--', '--split-pages', `${name}/%d.pdf`);
    }
  });
}

function report({ fonts, body }, { total = '1,237.80', day = 2, indent = 0, face = 0 }) {
  const section = (page) =>
    `<section><h1>Account ${page + 1}</h1>${body(page)}<p>In all ${page === 49 ? total : '900.00'}.</p></section>`;
  const style = `body { font: 11pt "${fonts[face]}"; padding-left: ${indent}pt } section + section { break-before: page }
    td { border: 1px solid; padding: 4pt 20pt } footer { position: fixed; bottom: 0; font-size: 8pt }`;
  const footer = `<footer>Printed on ${day} March</footer>`;
  return `<!doctype html><html lang="en"><title>Accounts</title><style>${style}</style>${times(100, section)}${footer}</html>`;
}

function prose(page, paragraphs) {
  return times(paragraphs, (seed) => `<p>${times(80, (index) => word(page, index, seed))}</p>`);
}

function table(page, rows) {
  const row = (index) => `<tr><td>${word(page, index, 5)}</td><td>${(page + 3) * (index + 11)}.00</td></tr>`;
  return `<table>${times(rows, row)}</table>`;
}

function chart(page) {
  const value = (index) => 20 + (((page + 5) * (index + 3) * 37) % 130);
  const grid = times(5, (line) => `<path d="M0 ${10 + 38 * line}H600" stroke="#ccc" stroke-width="0.5"/>`);
  const bar = (index) =>
    `<rect x="${10 + 49 * index}" y="${162 - value(index)}" width="32" height="${value(index)}" rx="3" fill="#4a7ebb"/>
     <text x="${14 + 49 * index}" y="178" font-size="10">${value(index)}</text>`;
  const points = times(12, (index) => `${26 + 49 * index},${162 - value(index + 4)} `);
  const trend = `<polyline points="${points}" fill="none" stroke="#c0392b" stroke-width="2"/>`;
  return `<svg width="600" height="185">${grid}${times(12, bar)}${trend}</svg>`;
}

function word(page, index, seed) {
  return `${WORDS[(index * index + seed * (index + 7) + page) % WORDS.length]} `;
}

function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index)).join('');
}
