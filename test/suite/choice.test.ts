import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  checkBaseline,
  compareFolders,
  createManifest,
  sweep,
  updateBaseline,
  verifyManifest,
} from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { chooseFiles } from '../../src/suite/choice.js';
import { runCli, scratch } from '../support/run.js';
import { NEW, OLD, verdicts } from './support.js';

const NAMES = ['a.PDF', 'b.docx', '~$b.docx', 'q/c.pdf', 'q/notes.txt', 'q/drafts/d.pdf'];

test.each([
  [{}, 'a.PDF q/c.pdf q/drafts/d.pdf'],
  [{ exclude: ['drafts/'] }, 'a.PDF q/c.pdf'],
  [{ exclude: ['q/**', '!d.pdf'] }, 'a.PDF q/drafts/d.pdf'],
  [{ include: ['./q'], exclude: ['d.*'] }, 'q/c.pdf'],
  [{ include: ['*.docx'] }, 'b.docx'],
])('%j takes %s', (values, taken) => {
  expect(NAMES.filter(chooseFiles(values).takes).join(' ')).toBe(taken);
});

test('folders, sweeps and manifests leave out what is excluded, also by a config file', async () => {
  const cwd = scratch({
    'a/x.pdf': OLD,
    'a/y.pdf': OLD,
    'b/x.pdf': OLD,
    'b/y.pdf': NEW,
    'c.json': '{"exclude":["y.pdf"]}',
  });
  const [a, b, exclude] = [join(cwd, 'a'), join(cwd, 'b'), ['y.pdf']];
  expect(verdicts(await compareFolders(a, b, { config: join(cwd, 'c.json') }))).toEqual({ 'x.pdf': 'PASS' });
  expect(verdicts(await sweep(a, { exclude }))).toEqual({ 'x.pdf': 'PASS' });
  await expect(sweep(a, { exclude: ['*'] })).rejects.toThrow(/no file that --exclude leaves/);
  await createManifest(a);
  rmSync(join(a, 'y.pdf'));
  expect((await runCli(['manifest', 'create', 'a', '--exclude', 'y.pdf'], { cwd })).stdout).toContain('Pinned 1 file');
  expect([(await verifyManifest(a, { exclude })).passed, (await verifyManifest(a)).passed]).toEqual([true, false]);
});

test('an excluded file is not removed from a baseline', async () => {
  const cwd = scratch({ 'a/x.pdf': OLD, 'a/y.pdf': OLD });
  const [corpus, baseline, exclude] = [join(cwd, 'a'), join(cwd, 'b'), ['y.pdf']];
  await updateBaseline(corpus, { baseline });
  rmSync(join(corpus, 'y.pdf'));
  expect(verdicts(await checkBaseline(corpus, { baseline, exclude }))).toEqual({ 'x.pdf': 'PASS' });
  await updateBaseline(corpus, { baseline, exclude });
  expect(verdicts(await checkBaseline(corpus, { baseline }))).toEqual({ 'x.pdf': 'PASS', 'y.pdf': 'FAIL removed' });
});
