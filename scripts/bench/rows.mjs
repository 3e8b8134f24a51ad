import { parse } from 'node:path';
import {
  ALIKE,
  CLI,
  comparepdf,
  DIFFERENT,
  drawing,
  drawingFolders,
  EITHER,
  emptyScript,
  inProcess,
  ours,
  pdfVisualDiff,
  toBeat,
} from './commands.mjs';
import { bundleKernel } from './kernel-bundle.mjs';
import { ensureNpmPeer } from './peers.mjs';
import { printedBatch, printedByChromium, REPORTS } from './printed.mjs';
import { ensureOffice, longWordFiles, WORD_PAIRS, wordFolders } from './word.mjs';
import { editedCopies, FOLDER_PAIRS, longDocument, onePagePairs } from './workloads.mjs';

const SCANS = ['scan.pdf', 'scan-edit.pdf'];
const ONE_PAGE = ['one-page.pdf', 'one-page-edit.pdf'];
const SHORT_TURNS = 10;

/** Every source gets the rows with default options; the first also gets the other options and the peers. */
export function allTables(sources) {
  return [
    ...sources.map((source, index) => sourceTable(source, index === 0)),
    ...Object.keys(REPORTS).map((kind) => ({ title: `Printed by Chromium: ${kind}`, groups: [printed(kind)] })),
    { title: 'Long documents and many calls', groups: atScale(sources[0]) },
    { title: 'Word files', groups: wordFiles() },
    { title: 'The SSIM kernel, on two unrelated Letter pages at 150 dpi', groups: [kernel(sources[0])] },
  ];
}

function sourceTable(source, inFull) {
  const prepare = () => editedCopies(source);
  const extra = (rows) => (inFull ? rows : []);
  const groups = [
    {
      baseline: drawing('100 pages', pair('regenerated')),
      rows: [...defaultRows(), ...extra([...optionRows(), ...peerRows()])],
    },
    {
      baseline: drawing('20 scanned pages', SCANS),
      rows: [ours('scan-edit', SCANS, DIFFERENT, { aim: '0.6 F' }), ...extra([comparepdf('scan-edit', SCANS)])],
    },
    {
      baseline: emptyScript(),
      turns: SHORT_TURNS,
      rows: [
        ours('one-page-edit', ONE_PAGE, DIFFERENT, { aim: '+200 ms' }),
        ours('one-page-regenerated', ['one-page.pdf', 'one-page-regenerated.pdf'], ALIKE),
        ...extra([comparepdf('one-page-edit', ONE_PAGE), pdfVisualDiff('one-page-edit', ONE_PAGE)]),
      ],
    },
  ];
  return { title: parse(source).name, groups: groups.map((group) => ({ ...group, prepare })) };
}

function defaultRows() {
  return [
    edited('regenerated', [], ALIKE, '0.35 F'),
    edited('three-edits', [], DIFFERENT, '0.45 F'),
    edited('all-changed', [], DIFFERENT, '1.2 F'),
    edited('rewritten', [], EITHER, '5 F'),
  ];
}

function optionRows() {
  return [
    edited('all-changed', ['--rule', 'ssim'], EITHER, '1.9 F'),
    edited('rewritten', ['--rule', 'ssim'], EITHER, '2.6 F'),
    edited('rewritten', ['--rule', 'ssim', '--align', '3'], EITHER, 'twice the row above'),
    edited('three-edits', ['--save-failures', 'failures'], DIFFERENT),
    edited('three-edits', ['--html', 'review.html'], DIFFERENT, 'three-edits + 1 s'),
  ];
}

function peerRows() {
  return [
    comparepdf('regenerated', pair('regenerated')),
    comparepdf('three-edits', pair('three-edits')),
    pdfVisualDiff('three-edits', pair('three-edits')),
  ];
}

function printed(kind) {
  const against = (name) => ['first.pdf', `${name}.pdf`];
  return {
    prepare: () => printedByChromium(kind),
    baseline: drawing('100 tagged pages', against('second')),
    rows: [
      ours('printed again', against('second'), ALIKE, { aim: '0.35 F' }),
      ours('one changed number', against('number'), DIFFERENT, { aim: '0.45 F' }),
      ours('another date on every page', against('date'), DIFFERENT, { aim: '1.1 F' }),
      ours('the same, with `--ignore-text`', [...against('date'), '--ignore-text', '\\d+ March'], ALIKE, {
        aim: '0.8 F',
      }),
      ours('the same, with `--html`', [...against('date'), '--html', 'review.html'], DIFFERENT, {
        output: 'review.html',
      }),
      ours('a margin 3 pt wider', against('margin'), DIFFERENT, { aim: '3.5 F' }),
      ours('another font', against('font'), DIFFERENT, { aim: '3.5 F' }),
      ours('written again by Ghostscript', against('rewritten'), ALIKE, { aim: '4 F' }),
      comparepdf('printed again', against('second')),
    ],
  };
}

function atScale(source) {
  const pairs = `${FOLDER_PAIRS} one-page pairs`;
  const each = inProcess(`${pairs}, a command each (scaled from every 20th)`, 'command-per-pair', CLI);
  return [
    {
      prepare: () => longDocument(source),
      rows: [ours('2,000 pages, the last one changed', ['long.pdf', 'long-edit.pdf'], DIFFERENT, { aim: '400 MB' })],
    },
    {
      prepare: () => editedCopies(source),
      rows: [
        inProcess('one-page-edit, each of 20 library calls in one process', 'library-calls', ONE_PAGE),
        inProcess('one page, each of 20 warm matcher calls', 'matcher-calls', ['one-page.pdf'], { aim: '100 ms' }),
      ],
    },
    {
      prepare: printedBatch,
      baseline: drawingFolders('120 one-page files, two at a time', ['first', 'date']),
      rows: [ours('60 pairs with another footer, as two folders', ['first', 'date'], DIFFERENT, { aim: '1.5 F' })],
    },
    {
      prepare: printedByChromium,
      rows: [
        ours('`snapshot` of 100 tagged pages', ['snapshot', 'first.pdf'], ALIKE),
        ours('the same, with `--layout`', ['snapshot', 'first.pdf', '--layout'], ALIKE, { aim: '1 s' }),
      ],
    },
    {
      prepare: () => onePagePairs(source),
      baseline: toBeat({ ...each, slow: true }),
      rows: [ours(`${pairs}, as two folders`, ['original', 'candidate'], DIFFERENT, { aim: '10 ×', slow: true })],
    },
  ];
}

function wordFiles() {
  const long = (pages, aim) =>
    ours(`${pages} pages, one changed number`, [`${pages}.docx`, `${pages}-edit.docx`], DIFFERENT, { aim });
  const folders = ['original', 'candidate', '--include', '*.docx'];
  const pairs = `${WORD_PAIRS} one-page pairs that all differ`;
  const converted = ['--checks', 'pages,text,pixels'];
  return [
    { prepare: longWordFiles, rows: [long(300, '1 s'), long(3000, 'ten times the row above')] },
    {
      prepare: wordFolders,
      rows: [
        ours(`${pairs}, as two folders`, folders, DIFFERENT),
        ours('the same, converted', [...folders, ...converted], DIFFERENT, { slow: true, prepare: ensureOffice }),
        ours('one of them, converted', ['original/0.docx', 'candidate/0.docx', ...converted], DIFFERENT, {
          prepare: ensureOffice,
        }),
      ],
    },
  ];
}

function kernel(source) {
  const prepare = () => ensureNpmPeer('@blazediff/ssim');
  return {
    prepare: () => editedCopies(source),
    baseline: toBeat(inProcess("@blazediff/ssim, Hitchhiker's SSIM at stride 1", 'kernel', ['peer'], { prepare })),
    rows: [inProcess('ours, with tile statistics', 'kernel', ['ours'], { aim: '10 ×', prepare: bundleKernel })],
  };
}

function edited(name, flags, statuses, aim) {
  const label = flags.length > 0 ? `${name} \`${flags.join(' ')}\`` : name;
  return ours(label, [...pair(name), ...flags], statuses, { aim });
}

function pair(name) {
  return ['original.pdf', `${name}.pdf`];
}
