import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkBaseline, updateBaseline } from 'pdf-perceptual-compare';
import { describe, expect, test } from 'vitest';
import { cards, readJson } from '../support/documents.js';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { LETTER, LOSSY, locked, NEW, OLD, regenerated, stamps, tree, verdicts } from './support.js';

const INDEX = 'pdf-baseline.json';

function project(files) {
  const cwd = scratch(Object.fromEntries(Object.entries(files).map(([name, content]) => [`docs/${name}`, content])));
  const [corpus, baseline] = [join(cwd, 'docs'), join(cwd, 'approved')];
  return {
    cwd,
    baseline,
    put: (name, content) => (content ? writeFileSync(join(corpus, name), content) : rmSync(join(corpus, name))),
    update: (options) => updateBaseline(corpus, { baseline, ...options }),
    check: (options) => checkBaseline(corpus, { baseline, ...options }),
    cli: (verb, flags = [], options = {}) =>
      runCli(['baseline', verb, 'docs', '--baseline', 'approved', ...flags], { cwd, ...options }),
    editIndex(edit) {
      const index = readJson(baseline, INDEX);
      edit(index);
      writeFileSync(join(baseline, INDEX), JSON.stringify(index));
    },
  };
}

describe.each([
  ['pdf', ['q/x.pdf']],
  ['png', ['q/x.pdf.pages/0001.png', 'q/x.pdf.pages/0002.png']],
  ['structure', ['q/x.pdf.txt']],
])('with --store %s', (store, stored) => {
  test('check fails what changed, came or went, and update approves just that', async () => {
    const { baseline, put, update, check } = project({ 'changed.pdf': OLD, 'q/x.pdf': OLD, 'same.pdf': LETTER });
    await update({ store });
    const before = stamps(baseline);
    expect(Object.keys(before)).toEqual(expect.arrayContaining(stored));
    put('same.pdf', regenerated(LETTER));
    expect((await check()).passed).toBe(true);

    put('changed.pdf', NEW);
    put('new.pdf', LETTER);
    put('q/x.pdf', null);
    expect(verdicts(await check())).toEqual({
      'changed.pdf': 'FAIL',
      'new.pdf': 'FAIL added',
      'q/x.pdf': 'FAIL removed',
      'same.pdf': 'PASS',
    });
    expect(stamps(baseline)).toEqual(before);

    expect(verdicts(await update())).toEqual({
      'changed.pdf': 'PASS updated',
      'new.pdf': 'PASS added',
      'q/x.pdf': 'PASS removed',
      'same.pdf': 'PASS unchanged',
    });
    const after = stamps(baseline);
    const same = Object.keys(before).find((name) => name.startsWith('same'));
    expect(after[same]).toBe(before[same]);
    expect(Object.keys(after).filter((name) => name.startsWith('q'))).toEqual([]);
    expect((await check()).passed).toBe(true);
    await update();
    expect(stamps(baseline)).toEqual(after);
  });

  test('a page that was added fails even past maxPages', async () => {
    const { put, update, check } = project({ 'x.pdf': OLD });
    await update({ store, maxPages: 1 });
    put('x.pdf', NEW);
    expect((await check({ maxPages: 1 })).passed).toBe(true);
    put('x.pdf', cards('Invoice', 'Total 1238', 'Terms'));
    expect(await check({ maxPages: 1 })).toMatchObject({ passed: false, level: 'pages' });
  });

  test('a stored file that is lost or damaged never passes, and update mends it', async () => {
    const { baseline, update, check } = project({ 'q/x.pdf': OLD });
    await update({ store });
    for (const damage of [(path) => writeFileSync(path, 'junk'), (path) => writeFileSync(path, ''), rmSync]) {
      damage(join(baseline, stored[0]));
      expect(verdicts(await check())).toEqual({ 'q/x.pdf': 'ERROR' });
      expect(verdicts(await update())).toEqual({ 'q/x.pdf': 'PASS updated' });
    }
    expect((await check()).passed).toBe(true);
  });
});

test('the commands say what they changed and found', async () => {
  const { put, cli } = project({ 'x.pdf': OLD });
  expect(await cli('update')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^PASS +x.pdf: added\n/) });
  put('x.pdf', NEW);
  expect(await cli('check')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('"1238" → "1288"') });
  expect((await cli('update')).stdout).toBe(
    'PASS   x.pdf: updated: page 2 changed\nPassed: 1 file, 1 passed; 1 updated.',
  );
});

test('update takes single files and folders, by either path', async () => {
  const { cwd, put, update, check } = project({ 'a.pdf': OLD, 'b.pdf': OLD, 'gone.pdf': OLD, 'q/c.pdf': OLD });
  await update();
  for (const name of ['a.pdf', 'b.pdf', 'q/c.pdf']) put(name, NEW);
  put('gone.pdf', null);
  await update({ files: [join(cwd, 'docs/a.pdf'), 'q'] });
  expect(verdicts(await check())).toEqual({
    'a.pdf': 'PASS',
    'b.pdf': 'FAIL',
    'gone.pdf': 'FAIL removed',
    'q/c.pdf': 'PASS',
  });
  expect(verdicts(await update({ files: ['gone.pdf'] }))).toEqual({ 'gone.pdf': 'PASS removed' });
  await expect(update({ files: ['typo.pdf'] })).rejects.toThrow(/"typo.pdf" is neither/);
  await expect(updateBaseline(join(cwd, 'docs/a.pdf'), { baseline: 'b' })).rejects.toThrow(/update CORPUS FILE/);
});

test('files that cannot be opened are skipped on every run, until they can', async () => {
  const { put, update, check } = project({ 'junk.pdf': 'junk', 'locked.pdf': locked(OLD), 'ok.pdf': OLD });
  const skipped = { 'junk.pdf': 'SKIP malformed', 'locked.pdf': 'SKIP encrypted' };
  for (const report of [await update(), await check(), await update()]) {
    expect([report.passed, verdicts(report)]).toMatchObject([true, skipped]);
    expect(report.files[1].reason).toContain('needs a password');
  }
  put('junk.pdf', OLD);
  expect(verdicts(await check())['junk.pdf']).toBe('FAIL added');
});

test('an approved file that no longer opens fails, and keeps its entry', async () => {
  const { baseline, put, update, check } = project({ 'x.pdf': OLD });
  await update();
  put('x.pdf', OLD.subarray(0, 300));
  for (const run of [check, update, check]) expect(verdicts(await run())).toEqual({ 'x.pdf': 'FAIL malformed' });
  expect(readFileSync(join(baseline, 'x.pdf'))).toEqual(OLD);
});

test('skipping everything, an empty corpus and a missing baseline are errors', async () => {
  const { baseline, put, update, check } = project({ 'x.pdf': 'junk' });
  expect(await update()).toMatchObject({ passed: false, level: null, summary: { failed_pages: 1 } });
  await expect(check()).rejects.toThrow(/There is no baseline in/);
  put('x.pdf', OLD);
  await update();
  put('x.pdf', null);
  await expect(update()).rejects.toMatchObject({ code: 'nothing-to-compare' });
  expect(tree(baseline)).toEqual([INDEX, 'x.pdf']);
});

test('update neither replaces nor deletes what it did not write, nor writes through a link', async () => {
  const { cwd, baseline, put, update } = project({ 'mine.pdf': OLD, 'out/y.pdf': OLD, 'q/x.pdf': OLD });
  mkdirSync(join(baseline, 'q'), { recursive: true });
  mkdirSync(join(cwd, 'elsewhere'));
  symlinkSync('../elsewhere', join(baseline, 'out'));
  for (const name of ['mine.pdf', 'q/README']) writeFileSync(join(baseline, name), 'mine');
  expect(verdicts(await update())).toEqual({ 'mine.pdf': 'ERROR', 'out/y.pdf': 'ERROR', 'q/x.pdf': 'PASS added' });
  put('q/x.pdf', null);
  await update();
  expect(tree(baseline)).toEqual(['mine.pdf', INDEX, 'q/README']);
  expect(readFileSync(join(baseline, 'mine.pdf'), 'utf8')).toBe('mine');
  expect(tree(cwd, 'elsewhere')).toEqual([]);
});

test('killed at the start, middle or end of its writing, an update is finished by the next', async () => {
  const { cwd, baseline, put, update, check, cli } = project({ 'changed.pdf': OLD, 'gone.pdf': OLD });
  const killer = `const fs = require('node:fs'); const rename = fs.renameSync; let left = process.env.KILL_AT;
    fs.renameSync = (...paths) => (--left ? rename(...paths) : process.kill(process.pid, 'SIGKILL'));
    require('node:module').syncBuiltinESMExports();`;
  writeFileSync(join(cwd, 'killer.cjs'), killer);
  // The index is written three times, with the two PDFs after the first.
  for (const step of [1, 3, 5]) {
    put('changed.pdf', OLD);
    put('gone.pdf', OLD);
    await update();
    put('changed.pdf', NEW);
    put('gone.pdf', null);
    put('new.pdf', OLD);
    const env = { NODE_OPTIONS: '--require ./killer.cjs', KILL_AT: String(step), TMPDIR: cwd };
    expect((await cli('update', [], { env })).signal).toBe('SIGKILL');
    expect((await check()).summary.error_files).toBe(0);
    put('new.pdf', null);
    expect((await update()).passed).toBe(true);
    expect(tree(baseline)).toEqual(['changed.pdf', INDEX]);
    expect(readFileSync(join(baseline, 'changed.pdf'))).toEqual(NEW);
  }
});

test('shards can update one baseline side by side', async () => {
  const { check, cli } = project({ 'a.pdf': OLD, 'b.pdf': OLD, 'c.pdf': OLD });
  await Promise.all(['1/2', '2/2'].map((shard) => cli('update', ['--shard', shard])));
  expect((await check()).summary).toMatchObject({ passed_files: 3, failed_pages: 0 });
});

test('a baseline inside the corpus is no part of it, but one around it is refused', async () => {
  const { cwd, update, check } = project({ 'x.pdf': OLD });
  const baseline = join(cwd, 'docs/approved');
  await update({ baseline });
  expect(verdicts(await check({ baseline }))).toEqual({ 'x.pdf': 'PASS' });
  expect(verdicts(await update())).toEqual({ 'x.pdf': 'PASS added' });
  await expect(update({ baseline: cwd })).rejects.toThrow(/holds the corpus/);
});

test('no output goes into the baseline', async () => {
  const { cwd, baseline, update, check, cli } = project({ 'x.pdf': OLD });
  await update();
  const before = stamps(baseline);
  symlinkSync('approved', join(cwd, 'alias'));
  await expect(check({ saveFailures: join(cwd, 'alias/new/images') })).rejects.toThrow(/lies in the baseline/);
  expect((await cli('check', ['--json', `approved/${INDEX}`])).exitCode).toBe(2);
  expect(stamps(baseline)).toEqual(before);
});

test('an index of a later version, or with a path that leaves the folder, is refused', async () => {
  const { update, editIndex } = project({ 'x.pdf': OLD });
  await update();
  editIndex((index) => index.files.push({ name: '../docs/x.pdf', store: 'pdf' }));
  await expect(update()).rejects.toThrow(/"..\/docs\/x.pdf" is not a plain path/);
  editIndex((index) => Object.assign(index, { version: 2 }));
  await expect(update()).rejects.toThrow(/version 2.*upgrade/);
});

test('an index holds when git has composed the accents of file names', async () => {
  const { update, check, editIndex } = project({ 'café.pdf': OLD });
  await update();
  editIndex(({ files: [entry] }) => Object.assign(entry, { name: entry.name.normalize('NFD') }));
  expect(verdicts(await check())).toEqual({ 'café.pdf': 'PASS' });
});

test('update converts a baseline to another store, and check refuses the wrong one', async () => {
  const { baseline, update, check } = project({ 'x.pdf': OLD });
  await update();
  await expect(check({ store: 'png' })).rejects.toThrow(/has --store pdf, not png/);
  await expect(check({ threshold: 0.9 })).rejects.toThrow(/--threshold is for --store png/);
  await update({ store: 'structure' });
  expect(tree(baseline)).toEqual([INDEX, 'x.pdf.txt']);
});

describe('a PNG baseline', () => {
  const card = (content, size = [200, 100]) => makePdf([{ content, size }]);

  test('wants equal pixels unless a threshold is given, and shows where they differ', async () => {
    const { cwd, put, update, check } = project({ 'x.pdf': card(text('Total', 20, 50)) });
    await update({ store: 'png' });
    put('x.pdf', card(text('Total', 20.2, 50)));
    const report = await check({ html: join(cwd, 'r.html'), saveFailures: join(cwd, 'out') });
    const [{ regions, ssim }] = report.files[0].report.results;
    expect(regions).toMatchObject([{ box: { x: expect.closeTo(18, -1) } }]);
    expect(tree(cwd, 'out')).toContain('x.pdf/page-0001/diff-amplified.png');
    expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toContain('iVBORw0KGgo');
    expect((await check({ threshold: ssim - 1e-6 })).passed).toBe(true);
    expect(await check({ threshold: ssim + 1e-6 })).toMatchObject({ passed: false, level: 'pixels' });
    put('x.pdf', card(text('Total', 20, 50), [300, 100]));
    expect((await check({ threshold: 0 })).files[0].report.results[0].verdict).toBe('FAIL(size)');
  });

  test('can mask a box', async () => {
    const { put, update, check } = project({ 'x.pdf': OLD });
    await update({ store: 'png' });
    put('x.pdf', NEW);
    expect((await check({ ignore: ['45,35,40,20'] })).passed).toBe(true);
    expect((await check({ ignore: ['0,0,40,20'] })).level).toBe('pixels');
  });

  test('keeps its settings, and names a mismatch', async () => {
    const { update, check, editIndex } = project({ 'x.pdf': OLD });
    await update({ store: 'png', dpi: 30, maxPages: 1 });
    editIndex((index) => Object.assign(index.files[0], { poppler: '21.03.0' }));
    const { passed, notes } = await check({ rule: 'ssim' });
    expect([passed, ...notes]).toEqual([
      true,
      'With --store png, these have no effect: --rule.',
      expect.stringContaining('drawn by Poppler 21.03.0'),
      expect.stringContaining('later pages were not checked'),
    ]);
    expect((await check({ dpi: 150 })).files[0]).toMatchObject({
      verdict: 'ERROR',
      reason: expect.stringContaining('30 dpi'),
    });
    expect((await check({ maxPages: 2 })).files[0].report.results[1].verdict).toBe('ERROR');
  });

  test('approves a page that lost content only when told to', async () => {
    const { update, check } = project({ 'lossy.pdf': LOSSY, 'ok.pdf': LETTER });
    expect((await update({ store: 'png' })).files[0]).toMatchObject({
      verdict: 'SKIP',
      reason: expect.stringContaining('Im9'),
    });
    expect(verdicts(await update({ allowDamaged: true }))['lossy.pdf']).toBe('PASS added');
    expect(verdicts(await check())['lossy.pdf']).toBe('ERROR');
  });
});

test('a structure baseline finds what pixels cannot, and says that it saw no pixels', async () => {
  const inLanguage = (language) => makePdf([text('Hello')], { catalog: `/Lang (${language})` });
  const { put, update, cli } = project({ 'x.pdf': inLanguage('en') });
  await update({ store: 'structure' });
  put('x.pdf', inLanguage('fr'));
  const { exitCode, stdout } = await cli('check');
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/language.*fr/);
  expect(stdout).toContain('appearance was not checked');
});

test('a PNG baseline keeps pages at their true size, so a change of /UserUnit fails', async () => {
  const page = (unit) => makePdf([{ content: text('Plan', 9, 9), size: [72, 36], entries: `/UserUnit ${unit}` }]);
  const { baseline, put, update, check } = project({ 'plan.pdf': page(2) });
  await update({ store: 'png', dpi: 50 });
  expect(readFileSync(join(baseline, 'plan.pdf.pages/0001.png')).readUInt32BE(16)).toBe(100);
  expect(verdicts(await check())).toEqual({ 'plan.pdf': 'PASS' });
  put('plan.pdf', page(1));
  expect(verdicts(await check())).toEqual({ 'plan.pdf': 'FAIL' });
});
