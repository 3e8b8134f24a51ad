import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareRevisions } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { cards, readJson } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';
import { LETTER, NEW, OLD, regenerated, stamps, verdicts } from './support.js';

const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_DIR: undefined, GIT_INDEX_FILE: undefined };

/** Commits the files on main, then runs the script, in which $NEW names a file and `save` commits. */
async function repository(files, script = '', { before = '', programs } = {}) {
  const cwd = scratch(files);
  const start = `set -e; git init -qb main; git config user.name Test; git config user.email test@example.com
    save() { git add -A; git commit -qm Next; }\n${before}\nsave`;
  const options = { cwd, programs, env: { ...env, NEW: join(scratch({ new: NEW }), 'new') } };
  expect(await runShell(`${start}\n${script}`, options)).toMatchObject({ exitCode: 0 });
  return cwd;
}

test('a branch is one report, with each file under its name, from any folder', async () => {
  const odd = 'sub/-é "a"\n*.pdf';
  const files = { [odd]: OLD, 'gone.pdf': regenerated(cards('Gone')), 'was.pdf': LETTER, 'other.pdf': 'x' };
  const script = `git checkout -qb topic; cp $NEW sub/-*; rm gone.pdf; mv was.pdf is.pdf; echo new > new.pdf; save
    git checkout -q main; echo later > other.pdf; save`;
  const cwd = join(await repository(files, script), 'sub');
  const { exitCode, stdout } = await runCli(['git', 'main...topic', '--json', 'r.json', '--html', 'r.html'], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/1238.*1288/)]);
  const expected = { [odd]: 'FAIL', 'gone.pdf': 'FAIL removed', 'is.pdf': 'PASS renamed', 'new.pdf': 'FAIL added' };
  expect(verdicts(readJson(cwd, 'r.json'))).toEqual(expected);
  const whole = await compareRevisions(['main..topic'], { repository: cwd, exclude: ['sub'] });
  expect(Object.keys(verdicts(whole))).toEqual(['gone.pdf', 'is.pdf', 'new.pdf', 'other.pdf']);
  expect(verdicts(await compareRevisions(['main', 'topic'], { repository: cwd, paths: ['.'] }))).toEqual({
    [odd]: 'FAIL',
  });
});

test('an added file that git takes for a rename fails, and both names are told', async () => {
  const cwd = await repository({ 'old.pdf': OLD }, 'rm old.pdf; cp $NEW new.pdf; save');
  const { files } = await compareRevisions(['HEAD~1', 'HEAD'], { repository: cwd });
  expect(files).toMatchObject([{ name: 'new.pdf', verdict: 'FAIL', renamed_from: 'old.pdf' }]);
  const narrowed = await compareRevisions(['HEAD~1', 'HEAD'], { repository: cwd, exclude: ['old.pdf'] });
  expect(verdicts(narrowed)).toEqual({ 'new.pdf': 'FAIL added' });
});

test('the working tree counts with its untracked files, and nothing is written', async () => {
  const files = { 'a\n"b\\.pdf': OLD, 'touched.pdf': OLD, 'was.pdf': LETTER, '.gitignore': 'ignored.pdf' };
  const script =
    'cp $NEW a*; touch -t 200101010000 touched.pdf; mv was.pdf is.pdf; cp $NEW new.pdf; cp $NEW ignored.pdf';
  const cwd = await repository(files, script);
  const before = stamps(cwd);
  const report = await compareRevisions([], { repository: cwd });
  expect(verdicts(report)).toEqual({ 'a\n"b\\.pdf': 'FAIL', 'is.pdf': 'PASS renamed', 'new.pdf': 'FAIL added' });
  expect(stamps(cwd)).toEqual(before);
});

test("stored files go through git's filters, links are followed, and overrides match", async () => {
  const before = `echo '*.pdf filter=code' > .gitattributes; ln -s a.pdf link.pdf
    git config filter.code.clean base64; git config filter.code.smudge 'base64 -d'`;
  const cwd = await repository({ 'a.pdf': OLD }, 'cp $NEW a.pdf; ln -sf ./a.pdf link.pdf; save', { before });
  const config = join(cwd, 'c.json');
  writeFileSync(config, JSON.stringify({ overrides: [{ files: 'a.pdf', ignoreText: ['12\\d8'] }] }));
  const report = await compareRevisions(['HEAD~1', 'HEAD'], { repository: cwd, config });
  expect(verdicts(report)).toEqual({ 'a.pdf': 'PASS', 'link.pdf': 'FAIL' });
  expect(readFileSync(join(cwd, 'a.pdf'))).toEqual(NEW);
});

test('no difference passes, but a mistake never does', async () => {
  const cwd = await repository({ 'a.pdf': OLD });
  expect(await runCli(['git', '--', 'a.pdf'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No PDF differs'),
  });
  await expect(compareRevisions(['a.pdf'], { repository: cwd })).rejects.toThrow(/not a revision.*put -- before/);
  await expect(compareRevisions([], { repository: cwd, paths: ['b.pdf'] })).rejects.toThrow(/"b.pdf"; check the path/);
  await expect(compareRevisions(['main..', 'main'], { repository: cwd })).rejects.toThrow(/at most two/);
  await expect(compareRevisions([], { repository: scratch() })).rejects.toThrow(/no repository/);
});
