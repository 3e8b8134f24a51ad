import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { codeUnder } from './support/docs.js';
import { SAMPLES } from './support/documents.js';
import { ROOT, scratch } from './support/run.js';
import { pack, QUIET_NPM } from './support/tarball.js';

const TYPED_USE = `
import { CompareError, type CompareOptions, comparePdfs, type Report } from 'pdf-perceptual-compare';
const options: CompareOptions = { rule: 'exact', onPage: (result) => result.verdict.length };
export const report: Report = await comparePdfs('a.pdf', new Uint8Array(), options);
export const code: string = new CompareError('bad-option', '').code;
// @ts-expect-error
await comparePdfs('a.pdf', 'b.pdf', { rule: 'lenient' });
`;

test('installed from the tarball, the command, the library, its types and the schema all work', async () => {
  const cwd = scratch({
    'package.json': '{ "type": "module" }',
    'original.pdf': SAMPLES['a.pdf'],
    'candidate.pdf': SAMPLES['b.pdf'],
    'example.js': codeUnder('library.md', 'Library'),
    'compare.json': codeUnder('configuration.md', 'Configuration'),
    'typed.ts': TYPED_USE,
  });
  const run = execa({ cwd, env: QUIET_NPM, reject: false });
  const read = (path) => readFileSync(join(cwd, path), 'utf8');
  expect((await run('npm', ['install', await pack(cwd)])).exitCode).toBe(0);

  const args = ['original.pdf', 'candidate.pdf', '--config', 'compare.json'];
  expect(await run('node_modules/.bin/pdf-perceptual-compare', args)).toMatchObject({ exitCode: 1, stderr: '' });
  expect(read('reports/review.html')).toContain('1288');
  expect(await run('node', ['example.js'])).toMatchObject({ exitCode: 0, stdout: 'page 2: 1238 became 1288' });
  const required =
    "require('pdf-perceptual-compare').comparePdfs('original.pdf', 'candidate.pdf').then((r) => console.log(r.passed))";
  expect(await run('node', ['--input-type=commonjs', '-e', required])).toMatchObject({ stdout: 'false' });
  const { scripts } = JSON.parse(read('node_modules/pdf-perceptual-compare/package.json'));
  expect(Object.keys(scripts).filter((name) => /^((pre|post)?install|prepare)$/.test(name))).toEqual([]);
  const check = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'typed.ts'];
  expect(await run(join(ROOT, 'node_modules/.bin/tsc'), check)).toMatchObject({ exitCode: 0, stdout: '' });
  expect(JSON.parse(read(JSON.parse(read('compare.json')).$schema)).properties).toHaveProperty('overrides');
  expect(read('node_modules/pdf-perceptual-compare/dist/THIRD-PARTY-LICENCES.txt')).toMatch(/^commander .*\(MIT\)$/m);
});
