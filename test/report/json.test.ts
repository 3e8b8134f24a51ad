import { existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import shipped from '../../schemas/report.schema.json' with { type: 'json' };
import { renderHtml } from '../../src/report/html/html.js';
import { reportJsonSchema } from '../../src/report/json-schema.js';
import { readReport } from '../../src/report/read.js';
import { prepareOutputs, writeReports } from '../../src/report/write.js';
import { scratch } from '../support/run.js';
import { closeUp, pageImages } from './pictures.js';
import { BOX, everything, failedPage, file, HOSTILE, page, pair, region, suite } from './samples.js';

const SHARD = { index: 1, count: 2 };
const validate = new Ajv().compile(shipped);

function pictured(fields) {
  const [folder, square] = [scratch(), '100 700 9 9 re f'];
  const regions = [region({ close_up: closeUp(folder, '', square, BOX) })];
  return pair([failedPage(1, { images: pageImages(folder, '', square), regions })], fields);
}

async function stored(report) {
  const folder = join(scratch(), 'made');
  const json = join(folder, 'report.json');
  await writeReports(report, { json });
  return { folder, json, data: JSON.parse(readFileSync(json, 'utf8')) };
}

function fileWith(content) {
  return join(
    scratch({ 'report.json': typeof content === 'string' ? content : JSON.stringify(content) }),
    'report.json',
  );
}

test('the shipped schema is current (node scripts/report-schema.mjs writes it)', () => {
  expect(shipped).toEqual(reportJsonSchema());
});

test('the schema accepts both kinds of report, and refuses a wrong verdict', () => {
  expect(
    [everything(), pair([page(1)]), pair([page(1, { verdict: 'FINE' })])].map((report) => validate(report)),
  ).toEqual([true, true, false]);
});

test('a report reads back as it was written', async () => {
  const report = everything(() => HOSTILE);
  expect(await readReport((await stored(report)).json)).toEqual(report);
});

test('JSON names no temporary image', async () => {
  const { data, folder } = await stored(suite([file('a.pdf', pictured())]));
  expect(data.files[0].report.results[0]).toMatchObject({ images: null, regions: [{ close_up: null }] });
  expect(readdirSync(folder)).toEqual(['report.json']);
});

test("a shard's images travel with its JSON, and give the same HTML elsewhere", async () => {
  const report = pictured({ shard: SHARD });
  const { folder, data } = await stored(report);
  expect(validate(data)).toBe(true);
  const elsewhere = join(scratch(), 'moved');
  renameSync(folder, elsewhere);
  const read = await readReport(join(elsewhere, 'report.json'));
  expect((await renderHtml(read)).equals(await renderHtml(report))).toBe(true);
});

test("the next run clears a shard's images, and nothing else beside them", async () => {
  const { json } = await stored(pictured({ shard: SHARD }));
  writeFileSync(`${json}.images/mine.png`, '');
  prepareOutputs({ json }, []);
  expect(existsSync(json)).toBe(false);
  expect(readdirSync(`${json}.images`)).toEqual(['mine.png']);
});

test("an image outside the report's folder is refused, however it is named", async () => {
  const { folder, json, data } = await stored(pictured({ shard: SHARD }));
  const outside = join(folder, '../outside.png');
  writeFileSync(outside, '');
  symlinkSync(outside, join(folder, 'link.png'));
  for (const name of ['../outside.png', outside, 'link.png']) {
    data.results[0].regions[0].close_up.original = name;
    writeFileSync(json, JSON.stringify(data));
    await expect(readReport(json)).rejects.toThrow("lies outside the report's folder");
  }
});

test('an image that was cut short or left behind is named', async () => {
  const { json } = await stored(pictured({ shard: SHARD }));
  const image = `${json}.images/shard-image-1.png`;
  writeFileSync(image, readFileSync(image).subarray(0, 100));
  await expect(renderHtml(await readReport(json))).rejects.toThrow('shard-image-1.png" is not a whole PNG file');
  rmSync(image);
  await expect(readReport(json)).rejects.toThrow('shard-image-1.png" is missing');
});

test.each([
  ['a later version', { schema_version: 2 }, 'its format is version 2, and this program reads version 1; upgrade'],
  ['another kind of JSON', [], 'it has no schema_version'],
  ['half a file', '{"schema_version": 1,', 'it is not complete JSON'],
  ['a wrong field', pair([page(1, { ssim: 'high' })]), 'results.0.ssim: Invalid type'],
])('%s is refused with its cause', async (_, content, cause) => {
  const expected = { code: 'bad-stored-file', message: expect.stringContaining(`report.json": ${cause}`) };
  await expect(readReport(fileWith(content))).rejects.toMatchObject(expected);
});

test('a missing report is named, and a byte order mark does no harm', async () => {
  await expect(readReport(join(scratch(), 'none.json'))).rejects.toMatchObject({ code: 'missing-file' });
  expect(await readReport(fileWith(`\ufeff${JSON.stringify(everything())}`))).toEqual(everything());
});
