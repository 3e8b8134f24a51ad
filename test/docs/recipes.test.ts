import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { codeUnder } from '../support/docs.js';
import { SAMPLES } from '../support/documents.js';
import { scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';
import { pack, QUIET_NPM } from '../support/tarball.js';

const PROJECT = { 'approved.pdf': SAMPLES['a.pdf'], 'build/output.pdf': SAMPLES['b.pdf'] };

// Poppler is there already, and a test must not change the machine.
const NO_INSTALLS = { sudo: 'true', 'apt-get': 'true' };

test.each([
  ['GitHub Actions', /^ +- run: (.*)$/gm, 'summary.md'],
  ['GitLab CI', /^ +- (.*)$/gm, 'junit.xml'],
])("the %s recipe's commands install the tool, fail the job and write the reports", async (heading, step, report) => {
  const cwd = scratch(PROJECT);
  await pack(join(cwd, 'tools'));
  const steps = [...codeUnder('recipes.md', heading).matchAll(step)].map(([, command]) => command);
  const script = ['set -e', `PATH="$npm_config_prefix/bin${delimiter}$PATH"`, ...steps].join('\n');
  const env = { ...QUIET_NPM, npm_config_prefix: join(cwd, 'global'), GITHUB_STEP_SUMMARY: 'summary.md' };
  const programs = { ...NO_INSTALLS, 'pdf-perceptual-compare': 'exit 127' };
  expect((await runShell(script, { cwd, env, programs })).exitCode).toBe(1);
  for (const name of ['review.html', report]) expect(readFileSync(join(cwd, name), 'utf8')).toContain('1288');
});

test("the Docker recipe's arguments work for the image's entrypoint", async () => {
  const cwd = scratch(PROJECT);
  const docker = 'while [ "$1" != pdf-perceptual-compare ]; do shift; done; exec "$@"';
  expect((await runShell(codeUnder('recipes.md', 'Docker'), { cwd, programs: { docker } })).exitCode).toBe(1);
  expect(readFileSync(join(cwd, 'review.html'), 'utf8')).toContain('1288');
});

test('the git difftool recipe shows changed, added and deleted files', async () => {
  const cwd = scratch({ 'a b.pdf': SAMPLES['a.pdf'], 'old.pdf': SAMPLES['short.pdf'], next: SAMPLES['b.pdf'] });
  const history = `set -e; git init -q; git config user.name Test; git config user.email test@example.com
    git add '*.pdf'; git commit -qm First
    cp next 'a b.pdf'; git rm -q old.pdf; echo new > new.pdf; git add '*.pdf'; git commit -qm Second`;
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_DIR: undefined, GIT_INDEX_FILE: undefined };
  const result = await runShell(`${history}\n${codeUnder('recipes.md', 'git difftool')}`, { cwd, env });
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  expect(result.stdout).toMatch(/^a b\.pdf:\n.*1238.*1288.*\nnew\.pdf: added\nold\.pdf: deleted$/s);
});
