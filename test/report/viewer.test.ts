import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { colourAt, drag, onScreen, PATIENT, press, settled, status, useBrowser } from './browser.js';
import { pageImages } from './pictures.js';
import { failedPage, file, LETTER, page, pair, region, suite, words } from './samples.js';

const open = useBrowser();

const PHONE = { viewport: { width: 390, height: 664 } };
const box = (x, y, width = 40, height = 12) => ({ x, y, width, height });
const offer = (tab) => tab.getByLabel('flag that ignores this box').inputValue();
const dragBox = async (tab, from, to) => drag(tab, await onScreen(tab, ...from), await onScreen(tab, ...to));

function changed(boxes = [box(300, 300), box(100, 700), box(20, 20, 570, 750)], fields = {}) {
  const regions = boxes.map((each) => region({ box: each }));
  const text_changes = boxes.slice(0, 2).map((each, index) => words(`old${index}`, `new${index}`, { box: each }));
  return failedPage(1, { images: pageImages(scratch(), '', text('new')), regions, text_changes, ...fields });
}

async function isWithin(inner, outer) {
  const [a, b] = [await inner.boundingBox(), outer.x === undefined ? await outer.boundingBox() : outer];
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

test('in a suite, a box gives an override that masks its own file and no other', async () => {
  const names = ['[a] (1).pdf', 'a 1.pdf', 'deeper/[a] (1).pdf'];
  const side = (folder, amount) => names.map((name) => [`${folder}/${name}`, makePdf([text(amount)])]);
  const cwd = scratch(Object.fromEntries([...side('old', '10.00'), ...side('new', '19.00')]));
  await runCli(['old', 'new', '--dpi', '72', '--html', 'r.html'], { cwd });
  const tab = await open(join(cwd, 'r.html'));
  await tab.locator('.file', { hasText: /^\[a\]/ }).click();
  await dragBox(tab, [60, 70], [130, 110]);
  writeFileSync(join(cwd, 'c.json'), `{"overrides": [${await offer(tab)}]}`);
  const { stdout } = await runCli(['old', 'new', '--dpi', '72', '--config', 'c.json'], { cwd });
  expect(stdout.match(/^PASS.*\.pdf/gm)).toEqual([expect.stringMatching(/^PASS +"?\[a\] \(1\)\.pdf/)]);
  await tab.getByLabel('every file').check();
  expect(await offer(tab)).toMatch(/^--ignore 1:/);
});

test("a box on an inserted page gives no other page's number", async () => {
  const inserted = { pairing: 'inserted', original_page: null, size: { original: null, candidate: LETTER } };
  const tab = await open(pair([changed([], inserted)]));
  await dragBox(tab, [60, 70], [130, 110]);
  expect(await offer(tab)).toBe('');
  expect(await tab.locator('.ignore-bar').innerText()).toContain('not in the original');
});

test('the first screen says how much was not judged', async () => {
  const partial = pair([page(1), page(2)], { page_counts: { original: 9, candidate: 9 } });
  const stopped = suite([file('a.pdf', partial)], { notes: ['Stopped at the first failure, with 4 files to go.'] });
  const banner = async (report) => (await open(report)).locator('header .unjudged').allInnerTexts();
  expect(await banner(partial)).toEqual(['Not a whole run. 7 of 9 pages were not judged.']);
  expect(await banner(stopped)).toEqual([
    expect.stringMatching(/4 of 5 files were not judged\. 7 of 9 pages, in 1 file, were not/),
  ]);
  expect(await banner(pair([page(1)]))).toEqual([]);
});

test('structure changes are counted once, stepped through, and linked to their pages', async () => {
  const change = { section: 'tags', page: 2, kind: 'changed', original: 'H1', accessibility: null };
  const structure_changes = Array.from({ length: 10 }, (_, at) => ({ ...change, path: `H${at}`, candidate: `P${at}` }));
  const problems = [{ level: 'structure', message: 'The structure differs in 10 places.' }];
  const tab = await open(pair([page(1, { notes: ['a note'] }), page(2)], { structure_changes, problems }), PHONE);
  await press(tab, 'p');
  expect(await status(tab)).toMatch(/^Change 10 of 10\..*H9.*was H1, now P9/);
  expect(await tab.locator('.count').textContent()).toBe('10');
  const current = tab.locator('.finding[aria-current=true]');
  expect(await isWithin(current, tab.locator('.overview'))).toBe(true);
  await current.getByRole('link').click();
  await expect.poll(() => tab.locator('tr[aria-current=true] th').allTextContents(), PATIENT).toEqual(['Page 2']);
});

test('after an inserted page, masked text is no difference, and alike pages share a row', async () => {
  const ink = '100 592 60 60 re 300 592 60 60 re f';
  const masks = [{ source: 'x', box: box(90, 130, 80, 80), text: null }];
  const shifted = changed([box(50, 100, 400, 200)], {
    candidate_page: 2,
    images: pageImages(scratch(), '', ink),
    masks,
  });
  const rest = Array.from({ length: 50 }, (_, at) => page(at + 2, { candidate_page: at + 3 }));
  const tab = await open(pair([shifted, ...rest]));
  await press(tab, '4', 'm');
  expect([await colourAt(tab, 130, 170), await colourAt(tab, 330, 170)]).toEqual(['amber', 'blue']);
  expect(await tab.locator('.finding', { hasText: 'compared with page 2' }).getAttribute('data-tone')).toBe('note');
  await press(tab, 'o');
  expect(await tab.getByRole('rowheader').allTextContents()).toEqual(['Page 1', 'Pages 2–51']);
  expect(await tab.getByRole('row').last().textContent()).toContain('compared with pages 3–52');
});

test('while zoomed, each change is wholly on screen, and the divider does not cut it', async () => {
  const tab = await open(pair([changed()]));
  const mark = tab.locator('.sheet .current').first();
  await settled(tab);
  await press(tab, '2', 'z');
  expect(await tab.getByRole('slider').inputValue()).toSatisfy((split) => split > 10 && split < 50);
  const [stage, cut] = [await tab.locator('.stage').boundingBox(), await tab.getByRole('slider').inputValue()];
  expect((await mark.boundingBox()).x).toBeGreaterThan(stage.x + (stage.width * cut) / 100);
  for (const key of ['1', 'n', 'n']) {
    await press(tab, key);
    expect(await isWithin(mark, tab.locator('.window').first())).toBe(true);
  }
});

test('a close-up holds the whole of a sideways word', async () => {
  const sideways = (amount) => makePdf([`BT /F1 12 Tf 0 1 -1 0 300 300 Tm (Balance ${amount}) Tj ET`]);
  const cwd = scratch({ 'a.pdf': sideways('1,234,567,890.45'), 'b.pdf': sideways('1,234,567,890.54') });
  await runCli(['a.pdf', 'b.pdf', '--html', 'r.html'], { cwd });
  const frame = (await open(join(cwd, 'r.html'))).locator('.close-up').first();
  await frame.locator('img').waitFor();
  // The amount is 90 pt long.
  expect(Number(await frame.evaluate((each) => each.style.getPropertyValue('--down')))).toBeGreaterThan(120);
  expect(await isWithin(frame.locator('.mark'), frame)).toBe(true);
});

test('after Z the arrows pan, and Home and End reach the ends of both panes', async () => {
  const tab = await open(pair([changed()]));
  const tops = () => tab.locator('.window').evaluateAll((all) => all.map((pane) => pane.scrollTop));
  await settled(tab);
  await press(tab, 'z');
  const [start] = await tops();
  const end = await tab
    .locator('.window')
    .first()
    .evaluate((pane) => pane.scrollHeight - pane.clientHeight);
  for (const [key, top] of Object.entries({ ArrowDown: start + 40, End: end, Home: 0 })) {
    await press(tab, key);
    await expect.poll(tops, PATIENT).toEqual([top, top]);
  }
});

test('the filter finds words, Enter and Down open its first file, and Escape clears it', async () => {
  const failing = (name) => file(`${name}.pdf`, pair([failedPage(1, { text_changes: [words('x', `${name}-word`)] })]));
  const tab = await open(suite(['one', 'two', 'three'].map(failing)));
  for (const [name, key] of Object.entries({ two: 'Enter', three: 'ArrowDown' })) {
    await press(tab, '/');
    await tab.keyboard.type(`${name}-w`);
    await press(tab, key);
    expect(await status(tab)).toContain(`${name}.pdf`);
    await press(tab, '/', 'Escape');
    expect(await tab.locator('.file:visible').count()).toBe(3);
  }
  await press(tab, 'n');
  expect(await status(tab)).toContain('one.pdf');
});

test('reload and Back keep the place, and an unknown address opens the first change', async () => {
  const tab = await open(pair([changed()]));
  const place = () => expect.poll(() => status(tab), PATIENT);
  await press(tab, 'n', 'n', 'o');
  await tab.goBack();
  expect(tab.url()).toMatch(/#change-3$/);
  await place().toContain('Change 3 of 3');
  await tab.reload();
  await place().toContain('Change 3 of 3');
  await tab.goto(tab.url().replace(/#.*/, '#file-7/2'));
  await place().toContain('Change 1 of 3');
});

test('on a phone, the changed words of the current card are on the first screen', async () => {
  const tab = await open(suite([file('a.pdf', pair([changed()]))]), PHONE);
  for (const word of ['new0', 'new1']) {
    expect(await isWithin(tab.locator('.panel ins', { hasText: word }), box(0, 0, 390, 664))).toBe(true);
    await tab.getByRole('button', { name: 'Next change' }).click();
  }
});

test('a drag may start beside the paper, and its box outlasts a change of view', async () => {
  const tab = await open(pair([changed()]));
  await dragBox(tab, [-10, 50.5], [100.5, 80.5]);
  await tab.getByRole('tab', { name: 'Difference' }).click();
  await settled(tab);
  expect(await offer(tab)).toBe('--ignore 1:0,50,101,31');
  expect(await tab.locator('.draft:visible').count()).toBe(1);
});

test('a structure change shows its page, though the page looks the same', async () => {
  const linked = (target) => {
    const entries = `/Annots [<< /Subtype /Link /Rect [72 690 140 712] /A << /S /URI /URI (${target}) >> >>]`;
    return makePdf([text('One'), { content: text('Two'), entries }, text('Three')]);
  };
  const cwd = scratch({ 'a.pdf': linked('old'), 'b.pdf': linked('new') });
  await runCli(['a.pdf', 'b.pdf', '--checks', 'pages,pixels,structure', '--dpi', '72', '--html', 'r.html'], { cwd });
  const tab = await open(join(cwd, 'r.html'));
  await tab.getByRole('link', { name: 'Show page 2' }).click();
  await tab.getByAltText('Page 2, candidate').waitFor();
  expect(await tab.locator('.panel .words').textContent()).toMatch(/old.*new/);
});

test('restyled words that were also pushed are marked where each side has them', async () => {
  const boxes = { original: box(100, 100), candidate: box(100, 300) };
  const regions = [region({ kind: 'font', cause: 'font A → B', box: box(100, 100, 40, 212), boxes })];
  const tab = await open(pair([changed([], { regions })]));
  await settled(tab);
  const tops = await tab
    .locator('.sheet .mark')
    .evaluateAll((all) => all.map(({ style }) => style.getPropertyValue('--y')));
  expect(tops).toEqual(['98', '298']);
});
