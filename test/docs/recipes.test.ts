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
  const script = [
    'failed=0',
    `PATH="$npm_config_prefix/bin${delimiter}$PATH"`,
    ...steps.map((step) => `${step} || failed=$?`),
    'exit $failed',
  ].join('\n');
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

test('the pull request recipe reports the last commit, below what the summary held', async () => {
  const cwd = scratch({ 'a b.pdf': SAMPLES['a.pdf'], next: SAMPLES['b.pdf'], 'summary.md': 'Earlier\n' });
  const history = `git init -q; git config user.name Test; git config user.email test@example.com
    git add '*.pdf'; git commit -qm First; cp next 'a b.pdf'; git commit -qam Second`;
  const steps = codeUnder('recipes.md', 'Pull requests').match(/(?<=- run: ).*review\.md.*/g);
  const git = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_DIR: undefined, GIT_INDEX_FILE: undefined };
  await runShell([history, ...steps].join('\n'), { cwd, env: { ...git, GITHUB_STEP_SUMMARY: 'summary.md' } });
  expect(readFileSync(join(cwd, 'summary.md'), 'utf8')).toMatch(/^Earlier\n.*1288/s);
});
