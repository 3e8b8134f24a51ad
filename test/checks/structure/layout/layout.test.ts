import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { REWRITES } from '../../../../scripts/structure/rewrites.mjs';
import { isNear, isSameShape, measure, shapeHash } from '../../../../src/document/snapshot/measures.js';
import { makePdf, text } from '../../../support/pdf.js';
import { runCli, scratch } from '../../../support/run.js';
import { compare, sectionOf, snapshotOf } from '../support.js';
import { drawnPdf } from './fixture.js';

const layoutOf = (pdf, options) => snapshotOf(pdf, { checks: ['layout'], ...options });

/** Each change between two lists of pages, as `kind path: candidate`. */
async function told(original, candidate, options = {}) {
  const [before, after] = await Promise.all([original, candidate].map((pages) => layoutOf(makePdf(pages), options)));
  const { changes } = compare(before, after, { checks: ['layout'], ...options });
  return changes.map(({ kind, path, candidate }) => `${kind} ${path}: ${candidate}`);
}

describe('rounding', () => {
  test('a hair is never a change, and a tenth of a point always is', () => {
    const lengths = fc.integer({ min: -1e6, max: 1e6 }).map((thousandths) => thousandths / 1000);
    const areAlike = (a, b) => [
      isNear(Number(measure(a)), Number(measure(b))),
      isSameShape(shapeHash([a]), shapeHash([b])),
    ];
    const holds = fc.property(lengths, fc.integer({ min: 0, max: 22 }), (length, hair) => {
      expect(areAlike(length, length + hair / 1000)).toEqual([true, true]);
      expect(areAlike(length, length + 0.1)).toEqual([false, false]);
    });
    fc.assert(holds, { seed: 1, numRuns: 3000 });
  });

  test('values on either side of a boundary print alike', async () => {
    const page = (off) => [`${text('Sum', 72.05 + off, 700, 10.25 + off)} 72 ${600.15 + off} 50 20 re f`];
    expect(await layoutOf(makePdf(page(0.001)))).toBe(await layoutOf(makePdf(page(-0.001))));
  });
});

describe('pairing', () => {
  const row = (name, y) => `${text(name, 72, y)} 72 ${y - 4} m 300 ${y - 4} l S `;
  const table = (names, top = 700) => names.map((name, index) => row(name, top - 20.03 * index)).join('');
  const NAMES = ['Apples', 'Pears', 'Plums', 'Quinces', 'Sloes'];

  test('items that move together are one change, however their places are rounded', async () => {
    expect(await told([table(NAMES)], [table(NAMES, 696.67)])).toEqual([
      expect.stringMatching(/^moved text "Apples" at \(72, 95.3\) and 9 other items: at=72,95.3 \(3.3\d? pt down\)$/),
    ]);
  });

  test('an inserted row is two new items and one move', async () => {
    const changes = await told([table(NAMES)], [table(NAMES.toSpliced(1, 0, 'Figs'))]);
    expect(changes.map((change) => change.split(' ', 2).join(' '))).toEqual(['added text', 'added line', 'moved text']);
  });

  test('one colour that changes on many items is one change', async () => {
    expect(await told([table(NAMES)], [`0.2 g ${table(NAMES)}`])).toEqual([
      'changed text "Apples" at (72, 92) and 4 other items: fill=gray(0.2)',
    ]);
  });

  test('an inserted page marks no other, and what flows to the next page has moved', async () => {
    const [first, last] = [table(NAMES), text('The end', 72, 300)];
    expect(await told([first, last], [text('Cover'), first, last])).toEqual([expect.stringMatching(/^added page 1/)]);
    expect(await told([first, last], [table(NAMES.slice(0, 4)), row('Sloes', 700) + last])).toEqual([
      'moved text "Sloes" at (72, 92) and 1 other item: page=2 at=72,92',
    ]);
  });

  test('another painting order is a change', async () => {
    const [red, blue] = ['1 0 0 rg 9 9 50 50 re f ', '0 0 1 rg 30 30 50 50 re f '];
    expect(await told([red + blue], [blue + red])).toEqual([expect.stringContaining('in painting order')]);
  });
});

describe('what hides text', () => {
  const BOX = '60 690 100 30 re';
  const resources = '/ExtGState << /Half << /ca 0.5 >> /Dark << /BM /Multiply >> /Over << /op true >> >>';
  const IMAGE = '100 0 0 30 60 690 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI';
  const stateOf = async (content) =>
    /hidden=(\w+)/.exec(
      sectionOf(await layoutOf(makePdf([{ content, resources }])), 'layout').find((line) => /"Secret"/.test(line)),
    )?.[1];

  test.each([
    ['a box', `${BOX} f`, 'covered'],
    ['a white box', `1 g ${BOX} f`, 'covered'],
    ['one of two boxes of a path', `9 9 9 9 re ${BOX} f`, 'covered'],
    ['a rounded shape', '40 705 m 40 760 180 760 180 705 c 180 650 40 650 40 705 c f', 'covered'],
    ['a thick stroke', '20 w 60 705 m 160 705 l S', 'covered'],
    ['an image', IMAGE, 'covered'],
    ['a frame', `${BOX} S`, undefined],
    ['a box with a hole', `50 680 120 50 re ${BOX} f*`, undefined],
    ['a transparent box', `/Half gs ${BOX} f`, undefined],
    ['a highlight', `/Dark gs 1 1 0 rg ${BOX} f`, undefined],
    ['a box that overprints', `/Over gs 0 0 1 0 k ${BOX} f`, undefined],
    ['a box that is clipped away', `0 0 9 9 re W n ${BOX} f`, undefined],
    ['a line through it', '60 704 100 1 re f', undefined],
  ])('under %s', async (_, over, state) => {
    expect(await stateOf(text('Secret') + over)).toBe(state);
  });

  test('a backdrop hides nothing, and a clip of any shape does', async () => {
    expect(await stateOf(`0.9 g ${BOX} f 0 g ${text('Secret')}`)).toBeUndefined();
    expect(await stateOf(`${BOX} W n 0 0 9 792 re W n 0 0 612 792 re W n ${text('Secret')}`)).toBe('clipped');
    expect(await stateOf(`0 0 m 612 0 l 612 792 l W n ${text('Secret')}`)).toBe('clipped');
  });
});

describe('options', () => {
  const ignoreText = ['\\d+ (March|September)'];
  const dated = (date, x = 72, rest = '') => [
    `BT /F3 10 Tf ${x} 700 Td (On ${date}) Tj /F4 10 Tf ( paid${rest}) Tj ET`,
  ];

  test('ignored text may change its width, from the left, the middle or the right', async () => {
    for (const x of [72, 57, 42])
      expect(await told(dated('3 March'), dated('14 September', x), { ignoreText })).toEqual([]);
  });

  test('its line may still neither move nor change', async () => {
    expect(await told(dated('3 March'), dated('4 March', 73), { ignoreText })).toHaveLength(1);
    expect(await told(dated('3 March'), dated('14 September', 70), { ignoreText })).not.toEqual([]);
    expect(await told(dated('3 March'), dated('4 March', 72, '!'), { ignoreText })).toHaveLength(1);
  });

  test('an ignored box drops what lies in it, but not what only reaches into it', async () => {
    const page = (name, grey, paper = 1) => [
      `${paper} g 0 0 612 792 re f ${grey} g 300 390 20 9 re f ${text(name, 300, 400)}`,
    ];
    const options = { ignore: ['290,370,100,50'] };
    expect(await told(page('One', 0), page('Two', 0.5), options)).toEqual([]);
    expect(await told(page('One', 0), page('One', 0, 0.9), options)).toHaveLength(1);
  });

  test('a part that is missing is an unknown, even on both sides', async () => {
    const snapshot = await layoutOf(makePdf([{ content: '/Lost Do', resources: '/XObject << /Lost 99 0 R >>' }]));
    expect(compare(snapshot, snapshot, { checks: ['layout'] }).problems).toMatchObject([{ level: null }]);
  });
});

test.each(Object.keys(REWRITES))('the layout is the same after %s', async (name) => {
  const folder = scratch({ 'in.pdf': drawnPdf() });
  REWRITES[name](join(folder, 'in.pdf'), join(folder, 'out.pdf'));
  expect(await layoutOf(readFileSync(join(folder, 'out.pdf')))).toBe(await layoutOf(drawnPdf()));
});

describe('commands', () => {
  const MOVED = drawnPdf(['total', '72 690', '73 690']);

  test('the layout is listed and checked only on request', async () => {
    const cwd = scratch({ 'a.pdf': drawnPdf(), 'b.pdf': MOVED });
    const run = (...args) => runCli(args, { cwd });
    const [plain, full] = [await run('snapshot', 'a.pdf'), await run('snapshot', 'a.pdf', '--layout')];
    expect(plain.stdout).not.toContain('layout]');
    expect(full.stdout).toContain(`${plain.stdout.trimEnd()}\n\n[layout]\npage 1`);
    const failed = await run('a.pdf', 'b.pdf', '--checks', 'structure,layout', '--json', 'report.json');
    expect(failed.stdout).toContain('text "Total 1,237.80" at (73, 102) moved on page 1');
    expect(JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8'))).toMatchObject({
      passed: false,
      level: 'layout',
    });
    const ignored = await run('a.pdf', 'b.pdf', '--checks', 'structure,layout', '--ignore-sections', 'layout');
    expect(ignored.stdout).toContain('The layout was not checked');
    expect([failed.exitCode, ignored.exitCode]).toEqual([1, 0]);
  });

  test('a baseline keeps the layout from when it is asked for, and cannot pass that check before', async () => {
    const cwd = scratch({ 'corpus/a.pdf': drawnPdf() });
    const status = async (verb, ...args) =>
      (await runCli(['baseline', verb, 'corpus', '--baseline', 'kept', ...args], { cwd })).exitCode;
    expect(await status('update', '--store', 'structure')).toBe(0);
    expect(await status('check', '--checks', 'layout')).toBe(2);
    expect(await status('update', '--checks', 'layout')).toBe(0);
    writeFileSync(join(cwd, 'corpus/a.pdf'), MOVED);
    expect(await status('check')).toBe(1);
    expect(await status('update')).toBe(0);
    expect(readFileSync(join(cwd, 'kept/a.pdf.txt'), 'utf8')).toMatch(/\[tags\].*at=73,102/s);
  });
});
