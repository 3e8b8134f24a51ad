import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { writeImage } from '../../src/run/image-folders.js';
import { LETTER, stamps, tree } from '../suite/support.js';
import { readJson, SAMPLES } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';

const FLAGS = ['--json', '--html', '--junit', '--markdown', '--diff-pdf'];
const REFUSED = { exitCode: 2, stdout: '', stderr: expect.stringContaining('that this program did not write') };
/** The hardest image to tell from ours: the user drew it with Poppler too. */
const SCAN = execFileSync('pdftoppm', ['-png', '-'], { input: LETTER });
const PHOTO = encode({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) }, { zlib: { level: 9 } });
const FOLDERS = { 'a/x.pdf': SAMPLES['a.pdf'], 'b/x.pdf': SAMPLES['b.pdf'] };

function project(files) {
  const cwd = scratch({ ...SAMPLES, ...FOLDERS, ...files });
  const before = stamps(cwd);
  return { cwd, before, run: (line) => runCli(line.split(' '), { cwd }) };
}

test.each([
  ...FLAGS.map((flag) => `${flag} mine.pdf a.pdf b.pdf`),
  'a.pdf b.pdf --config c.json',
  'a b --json mine.pdf',
  'sweep a --json mine.pdf',
  'baseline update a --baseline approved --json mine.pdf',
  'merge none.json --json mine.pdf',
])('"%s" is refused before any work', async (line) => {
  const { cwd, before, run } = project({ 'mine.pdf': LETTER, 'c.json': '{ "diffPdf": "mine.pdf" }' });
  expect(await run(line)).toMatchObject(REFUSED);
  expect(stamps(cwd)).toEqual(before);
});

test.each([
  ['a PDF after other text', `${'junk\n'.repeat(400)}%PDF-1.4\n`],
  ['a Word file', Buffer.from('504b030414000600', 'hex')],
  ['rich text', '{\\rtf1 Dear reader}'],
  ['a PNG', SCAN],
  ['an SVG', '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>'],
])('the library refuses to replace %s, under any name', async (_, content) => {
  const { cwd, before } = project({ mine: content });
  const json = join(scratch(), 'link');
  symlinkSync(join(cwd, 'mine'), json);
  await expect(comparePdfs(LETTER, LETTER, { json })).rejects.toMatchObject({ code: 'unwritable-output' });
  expect(stamps(cwd)).toEqual(before);
});

test.each([
  '--diff-pdf mine.pdf a.pdf b.pdf --dpi x',
  '--json notes.json a.pdf b.pdf --unknown',
  '--json notes.json a.pdf none.pdf',
  '--json notes.json a.pdf short.pdf',
])('"%s" writes no report, and deletes nothing', async (line) => {
  const { cwd, before, run } = project({ 'mine.pdf': LETTER, 'notes.json': '{ "schema_version": 1 }' });
  expect((await run(line)).exitCode).toBeGreaterThan(0);
  expect(stamps(cwd)).toEqual(before);
});

test('an empty file, or plain text, is replaced by its report', async () => {
  const { cwd, run } = project({ empty: '', text: 'to come' });
  expect((await run('a.pdf b.pdf --json text --diff-pdf empty')).exitCode).toBe(1);
  expect(readJson(cwd, 'text').passed).toBe(false);
  expect(readFileSync(join(cwd, 'empty'), 'latin1')).toMatch(/^%PDF-/);
});

test.each(['a.pdf a.pdf', 'a.pdf b.pdf', 'a b', 'a gone'])(
  'a mistake removes the reports of "%s"',
  async (operands) => {
    const { cwd, before, run } = project({ 'gone/x.pdf': 'junk' });
    const flags = FLAGS.map((flag) => `${flag} out/r${flag}`).join(' ');
    await run(`${operands} ${flags}`);
    expect(tree(cwd, 'out')).toHaveLength(FLAGS.length);
    await run(`${operands} ${flags} --dpi x`);
    expect(stamps(cwd)).toEqual(before);
  },
);

test('a report that is an input outlives a mistake', async () => {
  const { cwd, run } = project();
  await run('a.pdf b.pdf --json r.json --diff-pdf a/r.pdf');
  const before = stamps(cwd);
  expect((await run('merge r.json --json r.json')).exitCode).toBe(2);
  expect((await run('a b --diff-pdf a/r.pdf')).exitCode).toBe(2);
  expect(stamps(cwd)).toEqual(before);
});

test("a diff PDF with a reviewer's changes appended is the reviewer's", async () => {
  const { cwd, run } = project();
  const [line, path] = ['a.pdf b.pdf --diff-pdf r.pdf', join(cwd, 'r.pdf')];
  await run(line);
  const [, entries, start] = /trailer\n<<(.*)>>\nstartxref\n(\d+)/s.exec(readFileSync(path, 'latin1'));
  const end = `startxref\n${readFileSync(path).length}\n%%EOF\n`;
  appendFileSync(path, `xref\n0 0\ntrailer\n<<${entries}/Prev ${start}\n>>\n${end}`);
  expect(await run(line)).toMatchObject(REFUSED);
});

test.each([
  ['a.pdf b.pdf', 'a.pdf a.pdf', 'out'],
  ['a b', 'a a', 'out/x.pdf'],
])('after "%s", "%s" removes the older images and no others', async (first, second, folder) => {
  const mine = { 'candidate-2023.png': SCAN, 'original-2023.png': SCAN, 'page-2023/regions.png': PHOTO };
  const { cwd, before, run } = project(
    Object.fromEntries(Object.entries(mine).map(([name, png]) => [`${folder}/${name}`, png])),
  );
  const flags = '--keep-rendered out --save-failures out';
  expect((await run(`${first} ${flags}`)).exitCode).toBe(1);
  expect((await run(`${second} ${flags} --pages 1`)).exitCode).toBe(0);
  expect(tree(cwd, folder)).toEqual([...Object.keys(mine), 'candidate-0001.png', 'original-0001.png'].sort());
  expect(stamps(cwd)).toMatchObject(before);
});

test.each([
  ['a.pdf b.pdf --keep-rendered out', 'out/candidate-0003.png', SCAN],
  ['a.pdf b.pdf --save-failures out', 'out/page-0002/regions.png', SCAN],
  ['a b --keep-rendered out', 'out/x.pdf/original-0001.png', PHOTO],
  ['a.pdf b.pdf --shard 1/1 --json r.json', 'r.json.images/shard-image-1.png', PHOTO],
])('"%s" refuses the image at %s before any work', async (line, path, png) => {
  const { cwd, before, run } = project({ [path]: png });
  expect(await run(line)).toMatchObject(REFUSED);
  expect(stamps(cwd)).toEqual(before);
});

test('an image with a high number is refused when the run reaches that page', async () => {
  const path = join(scratch({ 'candidate-2023.png': SCAN }), 'candidate-2023.png');
  await expect(writeImage(path, PHOTO)).rejects.toThrow('did not write');
  expect(readFileSync(path)).toEqual(SCAN);
});
