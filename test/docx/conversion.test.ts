import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { freezeFields } from '../../src/document/docx/convert/fields.js';
import { verdicts } from '../suite/support.js';
import { cards, readJson } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { docx, field, paragraph } from './build.js';
import { standInOffice } from './office.js';

const saying = (text) => docx(paragraph(text));
const corpus = (texts) => scratch(Object.fromEntries(texts.map((text) => [`all/${text}.docx`, saying(text)])));
const SWEEP = ['sweep', 'all', '--include', '*.docx', '--json', 'report.json', '--dpi', '10'];

/** An orphan that nobody has reaped yet is dead too. */
function isAlive(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('a file that LibreOffice refuses, crashes on or stops at costs only itself', async () => {
  const cwd = corpus(['a', 'b REFUSE', 'c', 'd CRASH', 'e', 'f QUIT', 'g']);
  const { stdout } = await runCli([...SWEEP, '--jobs', '1'], { cwd, env: standInOffice().env });
  expect(Object.values(verdicts(readJson(cwd, 'report.json')))).toEqual([
    'PASS',
    'SKIP unsupported',
    'PASS',
    'FAIL crashed',
    'PASS',
    'SKIP unsupported',
    'PASS',
  ]);
  expect(stdout).toContain('LibreOffice wrote no PDF of "b REFUSE.docx"');
  expect(stdout).toContain('LibreOffice crashed on "d CRASH.docx"');
});

test('many files share a start for each job', async () => {
  const office = standInOffice();
  const cwd = corpus(Array.from({ length: 20 }, (_, index) => `${index}${index % 5 ? '' : ' REFUSE'}`));
  await runCli([...SWEEP, '--jobs', '2'], { cwd, env: office.env });
  expect(readJson(cwd, 'report.json').summary).toMatchObject({ passed_files: 16, skipped_files: 4 });
  expect(office.starts()).toBe(2);
});

test.each([
  ['the time limit', ['--timeout', '0.01'], () => {}, /took too long over "a.docx"; raise --timeout/],
  ['an interrupt', [], (running) => running.kill('SIGINT'), /^/],
])('%s leaves no process or file of LibreOffice', async (_, flags, act, message) => {
  const [office, TMPDIR] = [standInOffice(), scratch()];
  const cwd = scratch({ 'a.docx': saying('HANG'), 'b.pdf': cards('Total 1238') });
  const running = runCli(['a.docx', 'b.pdf', ...flags], { cwd, env: { ...office.env, TMPDIR } });
  await vi.waitFor(() => expect(office.pids()).toHaveLength(2), 30_000);
  act(running);
  expect(await running).toMatchObject({ failed: true, stderr: expect.stringMatching(message) });
  await vi.waitFor(() => expect(office.pids().filter(isAlive)).toEqual([]), 5000);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.each([
  ['a date', field('DATE', 'x'), 1],
  ['a page number', field('PAGE', 'x'), 0],
  ['a property that is named like one', field('DOCPROPERTY DATE', 'x'), 0],
  ['a code that is split', field('TI</w:instrText></w:r><w:r><w:instrText>ME', 'x'), 1],
  ['a split before an argument', field('REF </w:instrText></w:r><w:r><w:instrText>DATE', 'x'), 0],
  ['a field in a code', field(`IF </w:instrText></w:r>${field('date', 'x')}<w:r><w:instrText>Time = 1`, 'x'), 1],
  ['a deleted one', field('DATE', 'x').replaceAll('instrText', 'delInstrText'), 1],
  ['another prefix', field('DATE', 'x').replaceAll('w:', 'ns0:'), 1],
  ['a simple field', "<w:fldSimple w:instr=' FILENAME '/>", 1],
  ['text that looks like one', paragraph('Write instr="DATE" here'), 0],
])('the stored result is kept of unsteady fields only: %s', (_, xml, count) => {
  const frozen = freezeFields(xml);
  expect(frozen.match(/STORED +(date|ti|filename)/gi) ?? []).toHaveLength(count);
  expect(frozen).toHaveLength(xml.length + count * 'STORED '.length);
});
