import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cards, pathWith, readJson, real } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';

async function compare(line, comment) {
  const file = (text, end) => Buffer.concat([Buffer.from(cards(text)), Buffer.from(`% ${end}\n`)]);
  const cwd = scratch({ 'a.pdf': file('Total 1238', 'Monday'), 'b.pdf': file(line, comment) });
  const PATH = pathWith({ pdftoppm: `[ "$1" = -v ] || : > '${cwd}/drew'; ${real()}` });
  await runCli(['a.pdf', 'b.pdf', '--json', 'r.json'], { cwd, env: { PATH } });
  return { drew: existsSync(join(cwd, 'drew')), report: readJson(cwd, 'r.json') };
}

test('a short file is drawn first unless it has the length of the other, and the report is the same', async () => {
  const [sameLength, longer] = await Promise.all([compare('Total 1238', 'Friday'), compare('Total 1238', 'Saturday')]);
  expect(sameLength).toMatchObject({ drew: false, report: { passed: true } });
  expect(longer).toEqual({ drew: true, report: sameLength.report });
});

test('a change that keeps the length is drawn, and fails', async () => {
  expect(await compare('Total 1288', 'Friday')).toMatchObject({ drew: true, report: { passed: false, level: 'text' } });
});
