import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/raster/png.js';
import { renderDiffPdf } from '../../src/report/diff-pdf/diff-pdf.js';
import { makePdf, stream, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { pageImages } from './pictures.js';
import { failedPage, LETTER, pair, words } from './samples.js';

const tool = (name, ...args) =>
  String(execFileSync(name, args.map(String), { maxBuffer: 2 ** 26, encoding: 'latin1' }));

async function diffPdf(original, candidate, { flags = [], encrypt = [] } = {}) {
  const cwd = scratch({ 'a.pdf': original, 'b.pdf': candidate });
  if (encrypt.length > 0) tool('qpdf', '--encrypt', ...encrypt, '--', '--replace-input', join(cwd, 'b.pdf'));
  const { exitCode, stderr } = await runCli(['a.pdf', 'b.pdf', '--dpi', '72', '--diff-pdf', 'd.pdf', ...flags], {
    cwd,
  });
  expect([exitCode, stderr]).toEqual([1, '']);
  return join(cwd, 'd.pdf');
}

const textOf = (path) => tool('pdftotext', path, '-');
const total = (amount) => text('Total', 120, 200) + text(amount, 200, 200);

/** The bounds of the pixels that are not grey, below the caption, and of a word; both as displayed. */
function markAndWord(path, page, word) {
  const options = ['-cropbox', '-r', 72, '-f', page, '-l', page];
  const [, width, data] = /^P6\n(\d+) \d+\n255\n(.*)$/s.exec(tool('pdftoppm', ...options, path));
  const spots = [];
  for (let at = 30 * width; at < data.length / 3; at++)
    if (data[3 * at] !== data[3 * at + 1]) spots.push([at % width, Math.floor(at / width)]);
  const mark = [Math.min, Math.max].flatMap((end) => [0, 1].map((axis) => end(...spots.map((spot) => spot[axis]))));
  const found = new RegExp(`xMin="(.*)" yMin="(.*)" xMax="(.*)" yMax="(.*)">${word}<`);
  const box = found.exec(tool('pdftotext', '-bbox', ...options, path, '-'));
  return { mark, word: box.slice(1).map(Number) };
}

test('pages keep their text, and the mark lies on the word however a page is turned, cropped or scaled', async () => {
  const setups = [0, 90, 180, -90].map((turn) => `/Rotate ${turn} /CropBox [50 80 350 300]`);
  setups.push('/UserUnit 2 /Rotate 90 /CropBox [350 300 50 80]');
  // The content leaves a transformation and a clip behind.
  const pages = (amount) =>
    setups.map((entries) => ({ content: `${total(amount)} 3 0 0 3 0 0 cm q q 0 0 1 1 re W n`, entries }));
  const path = await diffPdf(makePdf(pages('1111.11')), makePdf(pages('2222.22')));
  for (const page of [1, 2, 3, 4, 5]) {
    const { mark, word } = markAndWord(path, page, '2222.22');
    for (const [edge, value] of mark.entries()) expect(Math.abs(value - word[edge])).toBeLessThan(4);
  }
});

test('scripts, actions, attachments and other pages stay behind, and what is drawn comes along', async () => {
  const font = '/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>';
  const script = '<< /S /JavaScript /JS (SECRET) >>';
  const objects = [
    stream('SECRET', '/Type /EmbeddedFile'),
    '<< /F (SECRET.txt) /EF << /F 3 0 R >> >>',
    stream(
      text('Filled', 2, 5),
      `/Subtype /Form /BBox [0 0 80 20] /AF [4 0 R] /Metadata 3 0 R /Resources << ${font} >>`,
    ),
    '<< /Type /OCG /Name (Draft) >>',
  ];
  const annotations = [
    `/Link /Rect [0 0 9 9] /Border [0 0 0] /A ${script}`,
    '/Link /Rect [0 20 9 29] /Dest [9 0 R /Fit]',
    '/FileAttachment /Rect [300 300 320 320] /FS 4 0 R',
    `/Widget /FT /Tx /T (SECRET) /F 4 /Rect [100 400 180 420] /AP << /N 5 0 R >> /AA << /K ${script} >>`,
  ];
  const file = (amount) => {
    const first = {
      content: `${total(amount)} /OC /Layer BDC ${text('Unseen')} EMC`,
      entries: `/AA << /O ${script} >> /AF [4 0 R] /Annots [${annotations.map((each) => `<< /Subtype ${each} >>`).join(' ')}]`,
      resources: `/Properties << /Layer 6 0 R /Odd << /Next ${script} /Page 9 0 R /File 4 0 R >> >>`,
    };
    const catalog = `/OpenAction ${script} /OCProperties << /OCGs [6 0 R] /D << /OFF [6 0 R] >> >>`;
    return makePdf([first, text('SECRET')], { objects, catalog });
  };
  const path = await diffPdf(file('10.00'), file('19.00'));
  expect(textOf(path).match(/Filled|19.00|Unseen/g)).toEqual(['Filled', '19.00']);
  tool('qpdf', '--check', path);
  expect(tool('qpdf', '--qdf', path, '-')).not.toMatch(/SECRET|JavaScript|EmbeddedFile|\/AA|\/Dest/);
});

test("a removed page is the original's own, and a partial run says so", async () => {
  const pages = ['Opening words', 'A page that goes', 'Closing words'].map((line) => text(line));
  const flags = ['--match-pages', '--pages', '1-2'];
  const path = await diffPdf(makePdf(pages), makePdf([pages[0], pages[2]]), { flags });
  expect(textOf(path)).toMatch(/1 of 3 pages was not judged\. Page 2: FAIL.*A page that goes/s);
});

test.each([
  ['no restriction', ['', 'owner', '256'], true],
  ['a ban on copying', ['', 'owner', '256', '--extract=n'], false],
  ['a password', ['user', 'owner', '256'], false],
])('an encrypted file with %s', async (_, encrypt, selectable) => {
  const flags = encrypt[0] ? ['--candidate-password', encrypt[0]] : [];
  const path = await diffPdf(makePdf([total('10.00')]), makePdf([total('19.00')]), { encrypt, flags });
  expect(textOf(path).includes('Total')).toBe(selectable);
  expect(tool('pdfimages', '-list', path).includes(' image ')).toBe(!selectable);
});

async function render(report) {
  const path = join(scratch(), 'd.pdf');
  writeFileSync(path, await renderDiffPdf(report));
  return path;
}

test.each([
  ['is drawn alike', makePdf([total('19.00')]), true],
  ['is drawn otherwise', makePdf([total('18.00')]), false],
  ['cannot be read', 'not a PDF', false],
])('a page is its own only if its copy matches its picture: the source %s', async (_, source, own) => {
  const pixels = execFileSync('pdftoppm', ['-r', '72', '-'], { input: makePdf([total('19.00')]), maxBuffer: 2 ** 22 });
  const folder = scratch({ 'b.pdf': source, 'b.png': encodePng(pixels.subarray(-3 * 612 * 792), LETTER, 3) });
  const images = { dpi: 72, original: null, candidate: join(folder, 'b.png'), source: join(folder, 'b.pdf') };
  const path = await render(pair([failedPage(1, { images })]));
  expect(textOf(path).includes('Total')).toBe(own);
  expect(tool('pdfimages', '-list', path).includes(' image ')).toBe(!own);
});

test('words that flowed on are marked on the page that has them now', async () => {
  const images = pageImages(scratch(), '', '');
  const [before, after] = [700, 100].map((y) => ({ x: 100, y, width: 40, height: 12 }));
  const places = { original: [{ page: 1, box: before }], candidate: [{ page: 2, box: after }] };
  const edit = words('old', 'new', { box: before, places });
  const results = [[edit], []].map((text_changes, at) => failedPage(at + 1, { images, regions: [], text_changes }));
  const { qpdf } = JSON.parse(tool('qpdf', '--json', await render(pair(results))));
  const objects = (ref) => qpdf[1][`obj:${ref}`].value;
  const squares = Object.values(qpdf[1])
    .filter(({ value }) => value?.['/Type'] === '/Page')
    .map(({ value }) => value['/Annots'].map(objects).filter((each) => each['/Subtype'] === '/Square'));
  expect(squares.map((page) => page.map((each) => each['/Rect']))).toEqual([[], [[99.5, 679.5, 140.5, 692.5]]]);
});
