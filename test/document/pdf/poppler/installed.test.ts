import { expect, test } from 'vitest';
import { pathWith, real, SAMPLES } from '../../../support/documents.js';
import { runCli, scratch } from '../../../support/run.js';

const posingAs = (version) => `[ "$1" = -v ] && echo 'pdftoppm version ${version}' >&2 && exit`;

async function runWith(programs, ...args) {
  const cwd = scratch(SAMPLES);
  return { ...(await runCli(args, { cwd, env: { PATH: pathWith(programs) } })), cwd };
}

test.each([[[]], [['--checks', 'text']], [['--json', 'r.json']]])(
  'a Poppler that is too old is named as the cause, and no page is blamed: %j',
  async (flags) => {
    const old = { pdftoppm: `${posingAs('0.86.1')}; exit 99`, pdftotext: 'exit 99' };
    const { exitCode, stdout, stderr } = await runWith(old, 'b.pdf', 'a.pdf', '--render-all', ...flags);
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).toBe('error: The pdftoppm on PATH is 0.86.1; install Poppler 21.03 or later.');
  },
);

test.each([
  ['complains of', "echo 'ERROR: ld.so: object cannot be preloaded' >&2"],
  ['dies of', 'exit 127'],
])('a Poppler that %s the wider buffer draws without it', async (_, trouble) => {
  const pdftoppm = `case "$LD_PRELOAD" in *stdbuf*) ${trouble};; esac; ${real()}`;
  const run = (programs) => runWith(programs, 'a.pdf', 'b.pdf', '--render-all');
  expect(await run({ pdftoppm })).toMatchObject({ exitCode: 1, stdout: (await run({})).stdout });
});

test.each([
  ['23.06.0', 2],
  ['23.07.0', 0],
])('a restore too many is judged by the release: %s', async (version, exitCode) => {
  const pdftoppm = `${posingAs(version)}; echo 'Syntax Error: Restoring state when no valid states to pop' >&2; ${real()}`;
  expect(await runWith({ pdftoppm }, 'a.pdf', 'a.pdf', '--render-all')).toMatchObject({ exitCode });
});
