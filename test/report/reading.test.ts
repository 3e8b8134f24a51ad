import { join } from 'node:path';
import { expect, test } from 'vitest';
import { printable } from '../../src/model/printable.js';
import { text as line, makePdf } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { PATIENT, press, settled, status, useBrowser } from './browser.js';
import { pageImages } from './pictures.js';
import { failedPage, HOSTILE, pair, region, words } from './samples.js';

const open = useBrowser();

const at = (page, y, x = 100) => ({ page, box: { x, y, width: 40, height: 12 } });
const run = (kind, text, place = at(1, 0), move = undefined) => ({ kind, text, ...place, move });
const filler = (name, count) => Array.from({ length: count }, (_, index) => `${name}${index}`).join(' ');

/** A word changes and flows on to page 2, a heading is restyled, a paragraph moves up, and page 3 is only pushed. */
function contract(word = 'sixty') {
  const images = pageImages(scratch(), '', '');
  const [was, now, from, to] = [at(1, 700), at(2, 80, 300), at(2, 400), at(1, 200)];
  const context = { before: 'within', after: 'days' };
  const edit = words('thirty', word, { box: now.box, context, places: { original: [was], candidate: [now] } });
  const restyled = region({
    kind: 'font size',
    cause: 'font size 18 → 19 pt',
    summary: 'font size 18 → 19 pt: "Terms"',
  });
  const results = [
    failedPage(1, { images, regions: [restyled], text_changes: [] }),
    failedPage(2, { images, regions: [], text_changes: [edit] }),
    failedPage(3, { images, regions: [], text_changes: [], pairing: 'reflowed' }),
  ];
  const paragraphs = [
    ...['Preamble', 'Parties', 'Scope'].map((name) => [run('kept', name)]),
    [run('moved here', 'Notices go by post.', to, 1)],
    [run('kept', filler('a', 100)), run('deleted', 'thirty', was), run('inserted', word, now), run('kept', 'days')],
    [run('moved away', 'Notices go by post.', from, 1)],
  ];
  return pair(results, {
    document_text_changes: [{ ...edit, original_page: 1, candidate_page: 2 }],
    document_text_moves: [
      { id: 1, text: 'Notices go by post.', context, places: { original: [from], candidate: [to] } },
    ],
    running_text: paragraphs.map((runs) => ({ runs })),
  });
}

test('the text shows edits and moves, and folds what did not change', async () => {
  const tab = await open(contract());
  await press(tab, 'r');
  const text = tab.getByRole('region', { name: 'Text' });
  expect(await text.locator('.paragraph :is(del, ins)').allTextContents()).toEqual([
    'moved here: Notices go by post.',
    'deleted: thirty',
    'inserted: sixty',
    'moved away: Notices go by post.',
  ]);
  expect(await text.locator('.move').allTextContents()).toEqual([
    'Move 1: moved here from page 2',
    'Move 1: moved to page 1',
  ]);
  expect(await text.locator('.fold').allTextContents()).toEqual(['2 unchanged paragraphs', '… 40 words …']);
  expect(await text.innerText()).toContain('1 other change');
  await text.getByRole('button', { name: 'Unfold all' }).click();
  expect(await text.textContent()).toMatch(new RegExp(`Preamble.*Parties.*Scope.*${filler('a', 100)}`));
});

test('an edit links to its words, each on the page that has them, and Back returns to the text', async () => {
  const tab = await open(contract());
  await press(tab, 'r');
  await tab.getByRole('link', { name: 'sixty' }).click();
  await expect.poll(() => status(tab), PATIENT).toMatch(/^Change 3 of 3\. Page 2.*was thirty, now sixty/);
  await settled(tab);
  const marks = await tab
    .locator('.sheet .current')
    .evaluateAll((all) => all.map((mark) => [mark.dataset.side, mark.style.getPropertyValue('--y')]));
  expect(marks).toEqual([['candidate', '80']]);
  expect(await tab.locator('.panel figcaption').allTextContents()).toEqual(['Original, page 1', 'Candidate, page 2']);
  expect(await tab.locator('.panel .context').allTextContents()).toEqual(['within ', ' days']);
  await tab.goBack();
  await tab.getByRole('region', { name: 'Text' }).waitFor();
});

test('in the text, N steps through the edits, which stay text', async () => {
  const tab = await open(contract(HOSTILE));
  await press(tab, 'r', 'n', 'n');
  expect(await tab.locator('.reading [aria-current=true]').allTextContents()).toEqual([
    'deleted: thirty',
    `inserted: ${printable(HOSTILE)}`,
  ]);
  await press(tab, 'r');
  expect(await tab.locator('.panel h2').innerText()).toContain('Page 2');
});

test('when text runs on to a new page, only the edits are marked, each on its own page', async () => {
  const rows = Array.from({ length: 20 }, (_, index) => filler(`row${index}word`, 5));
  const paged = (lines) =>
    makePdf(
      [0, 10, 20]
        .filter((from) => from < lines.length)
        .map((from) =>
          lines
            .slice(from, from + 10)
            .map((each, at) => line(each, 72, 700 - 14 * at))
            .join(''),
        ),
    );
  const edited = ['Quite new words', ...rows.map((each) => each.replace('row9word2', 'changed'))];
  const cwd = scratch({ 'a.pdf': paged(rows), 'b.pdf': paged(edited) });
  await runCli(['a.pdf', 'b.pdf', '--dpi', '72', '--html', 'r.html'], { cwd });
  const tab = await open(join(cwd, 'r.html'));
  const marksOn = async (chip) => {
    await tab.locator('.chips button').nth(chip).click();
    await settled(tab);
    const describe = ({ dataset, style }) =>
      `${dataset.side} line ${Math.round((style.getPropertyValue('--y') - 83) / 14) + 1}`;
    return Promise.all(
      (await tab.locator('.sheet .mark:not([data-shape=gap])').all()).map((mark) => mark.evaluate(describe)),
    );
  };
  expect([await marksOn(0), await marksOn(1), await marksOn(2)]).toEqual([
    ['original line 10', 'candidate line 1'],
    ['candidate line 1'],
    [],
  ]);
  await press(tab, 'r');
  expect(await tab.locator('.paragraph :is(del, ins)').allTextContents()).toEqual([
    'inserted: Quite new words',
    'deleted: row9word2',
    'inserted: changed',
  ]);
});
