import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderJunit } from '../../src/report/junit.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { reportLines } from '../../src/report/terminal.js';
import { withChanges } from '../../src/suite/changes/changes.js';
import { cards } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';
import { PATIENT, press, status, useBrowser } from './browser.js';
import { BOX, failedPage, file, page, pair, region, suite, words } from './samples.js';

const open = useBrowser();
const PLAIN = { colour: false, quiet: false };
const LONE = { 77: ['10.00', '19.00'], 412: ['Paid', 'Due'], 903: ['4,684.00', '4,784.00'] };

function thousand() {
  const colours = { original: '#000000', candidate: '#aa0000' };
  const heading = region({ kind: 'colour', cause: 'colour #000000 → #aa0000', values: colours, box: { ...BOX, y: 9 } });
  const files = Array.from({ length: 1000 }, (_, at) => {
    const text_changes = [words('Trading Ltd', 'Holdings plc'), ...(LONE[at] ? [words(...LONE[at])] : [])];
    return file(`s${at}.pdf`, pair([failedPage(1, { regions: [heading], text_changes })]));
  });
  return suite(files);
}

test('three lone regressions in 1,000 files are on the first screen of the Markdown, and the last of the terminal', () => {
  const report = thousand();
  const lines = reportLines(report, PLAIN);
  for (const screen of [lines.slice(-7), renderMarkdown(report).split('\n').slice(0, 12)])
    expect(screen.join('\n').match(/(?<=1 file.*)s\d+\.pdf|1000 files(?!,)/g)).toEqual([
      's77.pdf',
      's412.pdf',
      's903.pdf',
      '1000 files',
      '1000 files',
    ]);
  const repeats = (all) => all.filter((line) => line.includes('Holdings')).length;
  expect([repeats(lines), repeats(reportLines(report, { ...PLAIN, verbose: true }))]).toEqual([5, 1001]);
});

test('and on the first screen of the HTML, on a phone too', async () => {
  const tab = await open(thousand(), { address: '' });
  for (const width of [1280, 390]) {
    await tab.setViewportSize({ width, height: 800 });
    for (const name of Object.keys(LONE)) {
      const link = await tab
        .locator('.change')
        .getByRole('link', { name: `s${name}.pdf` })
        .boundingBox();
      expect([link.y + link.height < 800, link.x + link.width < width]).toEqual([true, true]);
    }
  }
  expect(await tab.getByRole('checkbox').count()).toBe(0);
  await press(tab, 'n');
  expect(await status(tab)).toMatch(/s77\.pdf.*was 10\.00, now 19\.00/);
  await tab.goBack();
  await tab.getByRole('heading', { name: '5 changes, rarest first' }).waitFor();
});

test('the copied command approves what is ticked, and nothing else', async () => {
  const odd = "-it's $(new)\n.pdf";
  const pdf = (state, total) => cards(state, `Total ${total}`, 'Printed today');
  const cwd = scratch({
    'my out/a.pdf': pdf('Draft', 1),
    'my out/b.pdf': pdf('Draft', 2),
    'my out/c.pdf': pdf('Draft', 3),
  });
  const both = ['my out', '--baseline', 'approved', '--dpi', '72', '--ignore-text', 'Printed \\w+'];
  await runCli(['baseline', 'update', ...both], { cwd });
  const now = { 'a.pdf': 1, 'b.pdf': 9, 'c.pdf': 3, [odd]: 4 };
  for (const [name, total] of Object.entries(now))
    writeFileSync(join(cwd, 'my out', name), cards('Final', `Total ${total}`, 'Printed later'));
  mkdirSync(join(cwd, 'a.pdf'));
  await runCli(['baseline', 'check', ...both, '--html', 'r.html'], { cwd });
  const tab = await open(join(cwd, 'r.html'), { address: '' });
  const card = (text) => tab.locator('.change', { hasText: text });
  const approved = async () => {
    const { stdout } = await runShell(`${await tab.getByLabel('Command that approves').inputValue()} --dry-run`, {
      cwd,
    });
    return stdout.match(/(?<=^PASS +)\S.*(?=: would be)/gm);
  };
  await expect.poll(() => card('file added').locator('img').count(), PATIENT).toBe(1);
  await expect.poll(() => card('"2" → "9"').locator('img').count(), PATIENT).toBe(2);

  await card('Final').getByLabel('Approve change').check();
  expect(await tab.locator('.approval p').innerText()).toMatch(/^This approves 2 files\. 1 file with a ticked/);
  expect(await approved()).toEqual(['a.pdf', 'c.pdf']);
  await card('file added').getByLabel('Approve all of').check();
  expect(await approved()).toEqual(["-it's $(new)\\u000a.pdf", 'a.pdf', 'c.pdf']);
});

test('a pair opens on its changes if more than one page failed, and otherwise on that page', async () => {
  const opensOn = async (results) => (await open(pair(results), { address: '' })).locator('h2:visible').allInnerTexts();
  expect(await opensOn([failedPage(1), failedPage(2)])).toEqual(['1 change, rarest first']);
  expect(await opensOn([page(1), failedPage(2)])).toEqual(['Page 2 FAIL']);
});

test('every format says how much was not judged', () => {
  const partial = pair([page(1), page(2)], { page_counts: { original: 9, candidate: 9 } });
  const stopped = suite([file('a.pdf', partial)], { unjudged: { files: 4, pages: 0 } });
  for (const render of [(report) => reportLines(report, PLAIN).join('\n'), renderMarkdown, renderJunit]) {
    expect(render(partial)).toContain('Not a whole run: 7 of 9 pages were not judged.');
    expect(render(stopped)).toContain('4 of 5 files were not judged. 7 of 9 pages, in 1 file, were not judged.');
    expect(render(pair([page(1)]))).not.toContain('not judged');
  }
  expect(withChanges(stopped).unjudged).toEqual({ files: 4, pages: 7 });
});
