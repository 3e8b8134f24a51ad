import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { assemble, makePdf, seeded, stream, text } from '../../../support/pdf.js';
import { scratch } from '../../../support/run.js';
import { look, patch, rewrite, samePages } from '../support/files.js';
import { sampler } from '../support/sampler.js';

const threePages = () => makePdf([text('One'), text('Two'), text('Three')]);

describe('a file that is written again keeps its fingerprints', () => {
  test.each([
    'qpdf --object-streams=generate',
    'qpdf --qdf',
    'qpdf --linearize',
    'qpdf --encrypt user owner 256 --',
    'qpdf --encrypt user owner 128 --use-aes=y -- --object-streams=generate',
    'qpdf --allow-weak-crypto --encrypt user owner 40 --',
    'mutool clean -gg -z',
    'mutool clean -a -z',
  ])('by %s', (command) => {
    const password = command.includes('--encrypt') ? 'user' : undefined;
    expect(samePages(sampler(), rewrite(sampler(), command), password)).toEqual([true]);
  });

  test('with a predictor on its images', () => {
    const tagged = deflateSync(Buffer.from([1, 0x41, 0x7a - 0x41])).toString('hex');
    const filters = '/Filter [/AHx /FlateDecode] /DecodeParms [null << /Predictor 15 /Columns 2 >>]';
    const predicted = sampler('|Az', ` ${filters}|${tagged}>`);
    expect(look(predicted)).toBe(look(sampler()));
    expect(samePages(sampler(), predicted)).toEqual([true]);
  });

  test('by Chromium, on every page but the one where a word brought new glyphs', () => {
    const page = (word) => `<p style="break-after:page">Invoice <a href="#end">total</a> 1,238 ${word}</p>`;
    const html = (word) => `<meta charset="utf-8">${page('')}${page(word)}<p id="end">Signed, café</p>`;
    const folder = scratch({ 'a.html': html('due'), 'b.html': html('Quiz') });
    const print = (name) => {
      const flags = ['--headless', '--no-sandbox', `--user-data-dir=${folder}/profile`, '--no-pdf-header-footer'];
      execFileSync('chromium', [...flags, '--print-to-pdf=out.pdf', name], { cwd: folder, stdio: 'ignore' });
      return readFileSync(join(folder, 'out.pdf'));
    };
    const [first, again, edited] = ['a.html', 'a.html', 'b.html'].map(print);
    expect(samePages(first, again)).toEqual([true, true, true]);
    expect(samePages(first, edited)).toEqual([true, false, true]);
    expect(look(edited, 3)).toBe(look(first, 3));
  });
});

describe('a page is not even the same as itself when it has', () => {
  test.each(
    Object.entries({
      'a key given twice': ['/ca 0.5', '/ca 0.5 /ca 0.9'],
      'a reference that leads nowhere': ['/SMask 27 0 R', '/SMask 99 0 R'],
      'a reference of another generation': ['/SMask 27 0 R', '/SMask 27 1 R'],
      'missing content': ['[4 0 R]', '[4 0 R 99 0 R]'],
      'a malformed number': ['/XStep 5', '/XStep 5.0.1'],
      'a malformed name': ['/Times-Roman', '/Times#Roman'],
      'a malformed string': ['(Remark)', '<52x5>'],
      'a malformed box': ['/Type /Page ', '/Type /Page /CropBox [0 0 9] '],
      'a wrong page count': ['/Count 1', '/Count 2'],
      'a layer that the catalog does not list': ['/OFF [13 0 R]', '/OFF [22 0 R 13 0 R]'],
      'a widget whose parent is not the field that lists it': ['/Parent 15 0 R', '/Parent 21 0 R'],
    }),
  )('%s', (_, edits) => {
    expect(samePages(sampler(...edits), sampler(...edits))).toEqual([false]);
  });

  test.each(
    Object.entries({
      'a wrong stream length': ['/Length 20 ', '/Length 12 '],
      'a cross-reference table that cannot be found': ['startxref\n', 'startxref\n1'],
      'an object at the wrong offset': ['\n13 0 obj', '\n31 0 obj'],
      'an object listed twice': ['trailer', '12 1\n0000000000 00000 f \ntrailer'],
    }),
  )('%s', (_, [from, to]) => {
    const file = patch(sampler(), from, to);
    expect(samePages(file, file)).toEqual([false]);
  });

  test('a page before it that Poppler cannot load', () => {
    const file = makePdf([text('One'), { content: '', entries: '/Annots 5' }, text('Three')]);
    expect(samePages(file, file)).toEqual([false, false, false]);
  });
});

test('only the page that changed loses its fingerprint', () => {
  expect(samePages(threePages(), makePdf([text('One'), text('2'), text('Three')]))).toEqual([true, false, true]);
});

test('a linearised file is ambiguous when its hints and its tree give different orders', () => {
  const linear = rewrite(threePages(), 'qpdf --linearize');
  expect(samePages(threePages(), linear)).toEqual([true, true, true]);
  const [kids, first, second, third] = /\[ (\d+ 0 R) (\d+ 0 R) (\d+ 0 R) \]/.exec(linear.toString('latin1'));
  const swapped = patch(linear, kids, `[ ${first} ${third} ${second} ]`);
  const plain = makePdf([text('One'), text('Three'), text('Two')]);
  expect(look(swapped, 2)).not.toBe(look(plain, 2));
  expect(samePages(plain, swapped)).toEqual([false, false, false]);
});

test('resources that list the forms that use them are compared to the end', () => {
  const file = (last) =>
    assemble([
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Type /Pages /Count 2 /Kids [3 0 R 4 0 R] /MediaBox [0 0 99 99] >>',
      '<< /Type /Page /Contents 5 0 R /Resources << /XObject << /A 6 0 R >> >> >>',
      '<< /Type /Page /Contents 5 0 R /Resources << /XObject << /A 7 0 R >> >> >>',
      stream('/A Do'),
      stream(last, '/Subtype /Form /BBox [0 0 99 99] /Resources << /XObject << /B 7 0 R >> >>'),
      stream('/C Do', '/Subtype /Form /BBox [0 0 99 99] /Resources << /XObject << /C 6 0 R >> >>'),
    ]);
  expect(samePages(file('0 0 9 9 re f'), file('0 0 9 9 re f'))).toEqual([true, true]);
  // The second form is first found equal on the assumption that the first is.
  expect(samePages(file('0 0 9 9 re f'), file('0 0 5 9 re f'))).toEqual([false, false]);
});

test('a random change of one byte never keeps the fingerprint of a page that Poppler then draws differently', () => {
  const random = seeded(4);
  const original = sampler();
  const drawn = look(original);
  let kept = 0;
  for (let trial = 0; trial < 600; trial++) {
    const damaged = Buffer.from(original);
    const at = Math.floor(random() * damaged.length);
    damaged[at] = random() < 0.5 ? random() * 256 : Buffer.from(' 0.-/#%()<>[]R\r')[Math.floor(random() * 15)];
    let same = false;
    try {
      [same] = samePages(original, damaged);
    } catch {
      // A file that cannot be opened has no fingerprints.
    }
    if (!same || damaged.equals(original)) continue;
    kept++;
    const where = JSON.stringify(damaged.toString('latin1', Math.max(0, at - 20), at + 20));
    expect.soft(look(damaged), `byte ${at}, amid ${where}`).toBe(drawn);
  }
  expect(kept).toBeGreaterThan(10);
});
