// With the real LibreOffice, which is slow to start, so each test converts all its files in one run.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { decode, encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { verdicts } from '../suite/support.js';
import { pathWith, readJson, real } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { docx, docxParts, field, paragraph, picture, run, zip } from './build.js';

const RED = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(255, 0, 0) });
const FOLDERS = ['old', 'new', '--include', '*.docx', '--json', 'report.json'];

const vml = (source) =>
  `<w:r><w:pict><v:shape style="width:72pt;height:36pt"><v:imagedata ${source}/></v:shape></w:pict></w:r>`;
const svg = (address) =>
  '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="9" height="9">' +
  `<image width="9" height="9" xlink:href="${address}"/></svg>`;
const linked = (address) => docx(paragraph(picture('r:link="p"')), [['p', 'image', address]]);

/** Each way in which a Word file can ask for a picture from outside. */
function linking(address) {
  return {
    drawing: linked(address),
    vml: docx(paragraph(vml('r:id="p"')), [['p', 'image', address]]),
    attribute: docx(paragraph(vml(`src="${address}"`))),
    field: docx(paragraph(field(`INCLUDEPICTURE "${address}" \\d`, ''))),
    svg: docx(paragraph(picture('r:embed="p"')), [['p', 'image', 'media/a.svg', svg(address)]]),
    inserted: docx('<w:altChunk r:id="c"/><w:p/>', [['c', 'aFChunk', 'inner.docx', linked(address)]]),
  };
}

function hasRed(...path) {
  const { data, channels } = decode(readFileSync(join(...path)));
  return data.some((value, at) => at % channels === 0 && value > 200 && data[at + 1] < 60);
}

function inFolders(pairs) {
  const files = Object.entries(pairs).flatMap(([name, [original, candidate = original]]) => [
    [`old/${name}.docx`, original],
    [`new/${name}.docx`, candidate],
  ]);
  return scratch(Object.fromEntries(files));
}

/** LibreOffice as it comes. */
function convertPlainly(cwd, ...files) {
  const profile = `-env:UserInstallation=${pathToFileURL(scratch())}`;
  return execa('soffice', [profile, '--headless', '--convert-to', 'pdf', ...files], { cwd });
}

test('a linked picture is neither requested from a server nor drawn from a local file', async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(RED);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const addresses = {
    http: `http://127.0.0.1:${server.address().port}/red.png`,
    file: pathToFileURL(join(scratch({ 'red.png': RED }), 'red.png')).href,
  };
  const links = Object.entries(addresses).flatMap(([scheme, address]) =>
    Object.entries(linking(address)).map(([way, file]) => [`${scheme}-${way}`, [file]]),
  );
  const embedded = docx(paragraph(picture('r:embed="p"')), [['p', 'image', 'media/a.png', RED]]);
  const cwd = inFolders({ ...Object.fromEntries(links), embedded: [embedded] });

  const drawing = ['--checks', 'pixels', '--dpi', '20', '--jobs', '1', '--keep-rendered', 'kept'];
  const { exitCode } = await runCli([...FOLDERS, ...drawing], { cwd });
  expect(exitCode).toBe(0);
  expect(requests).toEqual([]);
  const { files } = readJson(cwd, 'report.json');
  const red = files.filter(({ name }) => hasRed(cwd, 'kept', name, 'candidate-0001.png'));
  expect(red.map(({ name }) => name)).toEqual(['embedded.docx']);
  expect(files.find(({ name }) => name === 'http-drawing.docx').report.notes).toEqual([
    `Not drawn: the linked picture "${addresses.http}".`,
  ]);

  // The control. Releases that have come to block links themselves cannot give it.
  const { stdout: version } = await execa('soffice', ['--version']);
  if (Number(/\d+/.exec(version)[0]) >= 24) return;
  await convertPlainly(cwd, 'old/http-drawing.docx', 'old/file-drawing.docx');
  await execa('pdftoppm', ['-r', '20', '-png', '-singlefile', 'file-drawing.pdf', 'control'], { cwd });
  expect(requests).toContain('/red.png');
  expect(hasRed(cwd, 'control.png')).toBe(true);
}, 120_000);

test('one start converts a folder: edits fail, and the clock, authors and packing leave no trace', async () => {
  const inserted = (author) => docx(paragraph(`<w:ins w:id="1" w:author="${author}">${run('New clause')}</w:ins>`));
  const chunk = (html) => docx('<w:altChunk r:id="c"/><w:p/>', [['c', 'aFChunk', 'a.html', html]]);
  const total = docxParts(paragraph('Total 1238'));
  const cwd = inFolders({
    digit: [zip(total), docx(paragraph('Total 1288'))],
    repacked: [zip(total), zip({ 'unused.xml': '<a/>', ...total }, 0)],
    date: [docx(paragraph(field('DATE \\@ "yyyy"', '1999'))), docx(paragraph('1999'))],
    'other-date': [
      docx(paragraph(field('DATE \\@ "yyyy"', '1999'))),
      docx(paragraph(field('DATE \\@ "yyyy"', '1998'))),
    ],
    name: [docx(paragraph(`<w:fldSimple w:instr="FILENAME \\p">${run('a')}</w:fldSimple>`)), docx(paragraph('a'))],
    authors: [inserted('Ann'), inserted('Bob')],
    undrawn: [chunk('<p>1238</p>'), chunk('<p>1288</p>')],
    damaged: [zip(total), docx(paragraph('Total 1238'), [['h', 'header', 'header1.xml', '<w:hdr']])],
  });
  const env = { PATH: pathWith({ soffice: `echo >> '${cwd}/starts'; ${real('soffice')}` }) };
  const checks = ['--checks', 'pages,text,pixels', '--jobs', '1', '--html', 'review.html'];
  const { stdout } = await runCli([...FOLDERS, ...checks], { cwd, env });
  expect(verdicts(readJson(cwd, 'report.json'))).toEqual({
    'authors.docx': 'PASS',
    'damaged.docx': 'ERROR',
    'date.docx': 'PASS',
    'digit.docx': 'FAIL',
    'name.docx': 'PASS',
    'other-date.docx': 'FAIL',
    'repacked.docx': 'PASS',
    'undrawn.docx': 'ERROR',
  });
  expect(stdout).toContain('"1238" → "1288"');
  expect(stdout).toContain('word/header1.xml is not valid XML');
  expect(stdout).toContain('differ in what is not drawn; add structure to --checks');
  expect(readFileSync(join(cwd, 'starts'), 'utf8')).toBe('\n');
}, 120_000);
