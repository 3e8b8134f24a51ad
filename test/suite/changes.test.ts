import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkBaseline, compareFolders, comparePdfs, mergeReports, updateBaseline } from '../../src/index.js';
import { cards } from '../support/documents.js';
import { makePdf, seeded, stream, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { LOSSY, stamps, verdicts } from './support.js';

const QUICK = { dpi: 72 };

/** Each seed has its own rows and amounts. */
function statement(seed, look = {}) {
  const { size = 10, logo = '00f', left = 20, right = 260, extra = 0, footer = 'Acme Trading Ltd', more = '' } = look;
  const random = seeded(seed);
  const rows = Array.from({ length: 5 + (seed % 3) }, (_, row) => {
    const [y, amount] = [230 - row * size * 1.6, 100 + random() * 800 + (row === 2 ? extra : 0)];
    const rule = `${left} ${y - 4} ${right - left} 0.5 re f\n`;
    return text(`Item ${seed}${row}`, left, y, size) + text(amount.toFixed(2), right - 40, y, size) + rule;
  });
  const pixel = [...logo].map((digit) => Number.parseInt(digit + digit, 16));
  const image = stream(pixel, '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceRGB /BitsPerComponent 8');
  const content = [
    `q 30 0 0 20 ${right - 30} 265 cm /Im1 Do Q\n`,
    text(`Statement ${seed}`, left + (look.title ?? 0), 270, 14),
    ...rows,
    text('Signed', left + (look.signed ?? 0), 70, size),
    text(footer, left, 12, 7),
    more,
  ].join('');
  return makePdf([{ content, size: [280, 300], resources: '/XObject << /Im1 3 0 R >>' }], { objects: [image] });
}

/** Folders in which file N has the Nth look. */
function folders(looks) {
  const side = (folder, lookOf) => looks.map((look, at) => [`${folder}/${at}.pdf`, statement(at, lookOf(look))]);
  const root = scratch(Object.fromEntries([...side('old', () => ({})), ...side('new', (look) => look)]));
  return [join(root, 'old'), join(root, 'new')];
}

const changesOf = async (looks) => (await compareFolders(...folders(looks), QUICK)).changes;
const reach = (changes) => changes.map(({ files }) => files.map(({ name }) => name[0]).join(''));

describe('one cause is one change, and what else a file has comes first', () => {
  test.each([
    ['font size', { size: 10.5 }, ['font size 10 → 10.5 pt']],
    ['logo', { logo: 'f00' }, [/^image replaced at/]],
    ['footer', { footer: 'Acme Holdings plc' }, ['text changed: "Trading Ltd" → "Holdings plc"']],
    ['margin', { left: 26, right: 254 }, [/12 pt narrower/, /moved 6 pt right/]],
  ])('%s', async (_, look, shared) => {
    const changes = await changesOf([look, { ...look, signed: 40 }, { ...look, extra: 10 }]);
    expect(reach(changes)).toEqual(['2', '1', ...shared.map(() => '012')]);
    expect(changes.map(({ summary }) => summary)).toEqual(
      [/^text changed: "\d+\.\d\d" → /, /moved \d+ pt right/, ...shared].map((each) => expect.stringMatching(each)),
    );
  });
});

test.each([
  ['another logo', { logo: 'f00' }, { logo: '0f0' }],
  ['a move of something else', { title: 12 }, { signed: 12 }],
  ['another shape of one size', { more: '100 40 20 10 re f' }, { more: '100 40 m 120 40 l 120 50 l f' }],
  ['the same words in another size', { more: text('Paid', 99, 40) }, { more: text('Paid', 99, 40, 20) }],
  ['the same words in another colour', { more: text('Paid', 99, 40) }, { more: `1 0 0 rg ${text('Paid', 99, 40)}` }],
])('%s is another change', async (_, common, other) => {
  expect(reach(await changesOf([common, other, common]))).toEqual(['1', '02']);
});

test('a short edit is one change only after the same word, and an id does not depend on the other pages', async () => {
  const { changes } = await comparePdfs(
    cards('Version 1', 'Copies 1', 'Version 1'),
    cards('Version 2', 'Copies 2', 'Version 2'),
    QUICK,
  );
  expect(changes.map(({ summary, files }) => [summary, files[0].pages])).toEqual([
    ['text changed: "1" → "2" after "Copies"', [2]],
    ['text changed: "1" → "2" after "Version"', [1, 3]],
  ]);
  expect((await comparePdfs(cards('Version 1'), cards('Version 2'), QUICK)).changes[0].id).toBe(changes[1].id);
});

test('inserted pages are one change if they draw the same', async () => {
  const pages = ['Terms', 'Prices', 'Terms'].flatMap((added, at) => [
    [`old/${at}.pdf`, cards(`Letter ${at}`)],
    [`new/${at}.pdf`, cards(`Letter ${at}`, added)],
  ]);
  const root = scratch(Object.fromEntries(pages));
  const { changes } = await compareFolders(join(root, 'old'), join(root, 'new'), { ...QUICK, matchPages: true });
  expect(reach(changes)).toEqual(['1', '02']);
});

test('merged shards have the changes of one run', async () => {
  const [old, fresh] = folders([{ logo: 'f00' }, { logo: 'f00', extra: 1 }]);
  const parts = [1, 2].map((index) => join(old, `../${index}.json`));
  for (const [at, json] of parts.entries()) await compareFolders(old, fresh, { ...QUICK, shard: `${at + 1}/2`, json });
  const { changes } = await mergeReports(parts);
  expect(reach(changes)).toEqual(['1', '01']);
  expect(changes).toEqual((await compareFolders(old, fresh, QUICK)).changes);
});

describe('--accept', () => {
  async function approved(old, options = {}) {
    const baseline = join(old, '../approved');
    await updateBaseline(old, { baseline, ...QUICK, ...options });
    return { baseline, ...QUICK };
  }

  test.each(['pdf', 'png'])('approves only files with no other change, with --store %s', async (store) => {
    const [old, fresh] = folders([{ logo: 'f00' }, { logo: 'f00', extra: 10 }, { logo: '0f0' }, { logo: 'f00' }, {}]);
    const options = await approved(old, { store });
    cpSync(join(old, '0.pdf'), join(fresh, 'added.pdf'));
    const shared = (await checkBaseline(fresh, options)).changes.at(-1);
    expect(reach([shared])).toEqual(['013']);
    expect((await updateBaseline(fresh, { ...options, accept: [shared.id] })).passed).toBe(true);
    expect(verdicts(await checkBaseline(fresh, options))).toEqual({
      '0.pdf': 'PASS',
      '1.pdf': 'FAIL',
      '2.pdf': 'FAIL',
      '3.pdf': 'PASS',
      '4.pdf': 'PASS',
      'added.pdf': 'FAIL added',
    });
  });

  test('approves no file with a page that was not seen', async () => {
    const root = scratch({ 'old/a.pdf': cards('Draft', 'Total 1238'), 'new/a.pdf': cards('Final', 'Total 1288') });
    const [options, fresh] = [await approved(join(root, 'old')), join(root, 'new')];
    const before = stamps(options.baseline);
    for (const limit of [{ pages: '1' }, { maxPages: 1 }, { failFast: true }]) {
      const { changes, unjudged } = await checkBaseline(fresh, { ...options, ...limit });
      expect([changes.length, unjudged]).toEqual([1, { files: 0, pages: 1 }]);
      const result = await updateBaseline(fresh, { ...options, ...limit, accept: [changes[0].id] });
      expect(verdicts(result)).toEqual({ 'a.pdf': 'SKIP not approved' });
    }
    expect(stamps(options.baseline)).toEqual(before);
  });

  test.each([
    ['lost content', LOSSY],
    ['another size', makePdf([{ content: text('Total', 20, 50), size: [300, 100] }])],
  ])('approves no file with a page of %s', async (_, pdf) => {
    const root = scratch({ 'old/a.pdf': cards('Total'), 'new/a.pdf': pdf });
    const [options, fresh] = [await approved(join(root, 'old')), join(root, 'new')];
    const accept = (await checkBaseline(fresh, options)).changes.map(({ id }) => id);
    expect(accept).not.toEqual([]);
    expect(verdicts(await updateBaseline(fresh, { ...options, accept }))).toEqual({ 'a.pdf': 'SKIP not approved' });
  });

  test('an unknown id, an empty list and a dry run change nothing', async () => {
    const cwd = scratch({ 'out/a.pdf': cards('Draft') });
    const options = await approved(join(cwd, 'out'));
    writeFileSync(join(cwd, 'out/a.pdf'), cards('Final'));
    const before = stamps(options.baseline);
    const [{ id }] = (await checkBaseline(join(cwd, 'out'), options)).changes;
    const update = (...flags) => runCli(['baseline', 'update', 'out', '--baseline', 'approved', ...flags], { cwd });
    const unknown = await update('--accept', id, '--accept', '0123456789');
    expect([unknown.exitCode, unknown.stderr]).toEqual([
      2,
      expect.stringContaining('No file has the change 0123456789'),
    ]);
    expect((await update('--accept', id, '--dry-run')).stdout).toContain('a.pdf: would be updated: page 1 changed');
    await updateBaseline(join(cwd, 'out'), { ...options, accept: [] });
    expect(stamps(options.baseline)).toEqual(before);
    await update('--accept', id);
    expect(readFileSync(join(options.baseline, 'a.pdf'))).toEqual(cards('Final'));
  });
});
