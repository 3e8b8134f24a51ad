import { expect, test } from 'vitest';
import { printable } from '../../src/model/printable.js';
import { embedImages } from '../../src/report/html/embed-images.js';
import { renderHtml } from '../../src/report/html/html.js';
import { scratch } from '../support/run.js';
import { colourAt, colourOnScreen, drag, onScreen, PATIENT, press, settled, status, useBrowser } from './browser.js';
import { closeUp, pageImages } from './pictures.js';
import {
  everything,
  failedPage,
  file,
  HOSTILE,
  LETTER,
  page,
  pair,
  region,
  suite,
  unequalCounts,
  unopened,
  words,
} from './samples.js';

const open = useBrowser();

const square = (x, y, colour = '0 g') => `${colour} ${x} ${792 - y - 60} 60 60 re f `;
const around = (x, y) => ({ x, y, width: 60, height: 60 });
const [BEFORE, AFTER] = [square(100, 100), square(400, 500)];

/** A square leaves the top left of page 2, and one appears at its bottom right. Page 5 changes as well. */
function changed() {
  const folder = scratch();
  const images = pageImages(folder, BEFORE, AFTER);
  const regions = [
    region({ kind: 'removed', box: around(100, 100), close_up: closeUp(folder, BEFORE, AFTER, around(100, 100)) }),
    region({ kind: 'added', box: around(400, 500) }),
  ];
  const text_changes = [words('1,238.50', '1,288.50', { box: around(100, 100) })];
  return pair([page(1), failedPage(2, { images, regions, text_changes }), page(3), page(4), failedPage(5, { images })]);
}

test('the first change has its words and close-ups', async () => {
  const tab = await open(changed());
  expect(await tab.getByRole('heading', { level: 1 }).textContent()).toBe(
    'Failed 2 of 5 pages differ (rule: perceptual).',
  );
  expect(await tab.locator('.strip button').allTextContents()).toEqual(['Overview', '1', '2', '3–4', '5']);
  expect(await tab.locator('.panel mark').allTextContents()).toEqual(['3', '8']);
  expect(await tab.getByAltText('Page 5').count()).toBe(0);
  await expect
    .poll(
      () =>
        tab
          .locator('.sheet img, .finding:first-child img')
          .evaluateAll((all) => all.map((image) => `${image.alt} ${image.naturalWidth}`)),
      PATIENT,
    )
    .toEqual([
      'Page 2, original 612',
      'Page 2, candidate 612',
      'Close-up of the original: removed 240',
      'Close-up of the candidate: removed 240',
    ]);
});

test('a change with no sharp close-up gets one cut from the page', async () => {
  const tab = await open(changed());
  await press(tab, 'n');
  const colours = [];
  for (const side of ['original', 'candidate']) {
    await tab.getByAltText(`Close-up of the ${side}: added`).waitFor();
    const frame = tab.locator('.close-up', { has: tab.getByAltText(`Close-up of the ${side}: added`) });
    const { x, y, width, height } = await frame.boundingBox();
    colours.push(await colourOnScreen(tab, x + width / 2, y + height / 2));
  }
  expect(colours).toEqual(['white', 'black']);
});

test('keys step through the changes and pages, round and round, and each step is announced', async () => {
  const tab = await open(changed());
  const seen = [await status(tab)];
  for (const key of ['n', 'j', 'n', 'p', '[', ']', 'o']) {
    await press(tab, key);
    seen.push((await status(tab)).split('. ').slice(0, 2).join(', '));
  }
  expect(seen).toEqual([
    'Finding 1 of 3. Page 2. removed. was 1,238.50, now 1,288.50',
    'Finding 2 of 3, Page 2',
    'Finding 3 of 3, Page 5',
    'Finding 1 of 3, Page 2',
    'Finding 3 of 3, Page 5',
    'Finding 1 of 3, Page 2',
    'Finding 3 of 3, Page 5',
    '3 findings, Overview',
  ]);
  expect(await tab.getByRole('rowheader').allTextContents()).toEqual(['Page 1', 'Page 2', 'Pages 3–4', 'Page 5']);
});

test('the slider and the blink show one side or the other', async () => {
  const tab = await open(changed(), { reducedMotion: 'reduce' });
  const squares = async () => [await colourAt(tab, 130, 130), await colourAt(tab, 430, 530)];
  await press(tab, '2');
  expect(await squares()).toEqual(['black', 'black']);
  await tab.getByRole('slider').press('End');
  expect(await squares()).toEqual(['black', 'white']);
  await press(tab, '3');
  expect(await squares()).toEqual(['black', 'white']);
  await press(tab, 'b');
  expect(await squares()).toEqual(['white', 'black']);
  await tab.getByRole('button', { name: 'Play' }).click();
  await tab.locator('.stage:not(.flipped)').waitFor();
});

test('the difference follows the shift, spans unequal sizes, and tells kinds of change apart', async () => {
  const original = square(100, 100) + square(100, 300) + square(300, 100, '1 0 0 rg');
  const moved = square(80, 100) + square(280, 100, '0 0.51 0 rg') + square(280, 300) + square(80, 500);
  const candidate = { content: moved, size: [500, 792] };
  const result = failedPage(1, {
    images: pageImages(scratch(), original + square(540, 300), candidate),
    size: { original: LETTER, candidate: { width: 500, height: 792 } },
    regions: [region({ box: { x: 50, y: 50, width: 560, height: 400 } })],
    shift_x: 20,
  });
  const tab = await open(pair([result]));
  await press(tab, '4');
  const spots = {
    grey: [155, 130],
    white: [90, 130],
    red: [130, 330],
    blue: [355, 330],
    purple: [330, 130],
    amber: [130, 530],
  };
  for (const [colour, spot] of Object.entries(spots)) expect(await colourAt(tab, ...spot)).toBe(colour);
  expect(await colourAt(tab, 570, 330)).toBe('red');
  await press(tab, '5');
  expect(await tab.locator('.sheet img').getAttribute('alt')).toBe('Page 1, SSIM map');
});

test('zoom and pan are linked, and last from change to change', async () => {
  const tab = await open(changed());
  const offsets = () =>
    tab.locator('.window').evaluateAll((all) => all.map((pane) => [pane.scrollLeft, pane.scrollTop]));
  await settled(tab);
  await press(tab, 'z', 'n');
  const [x, y] = await onScreen(tab, 430, 530);
  const frame = await tab.locator('.window').first().boundingBox();
  expect(Math.hypot(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2)).toBeLessThan(10);
  const [[left, top]] = await offsets();
  await drag(tab, [x, y], [x + 50, y + 30]);
  await expect.poll(offsets, PATIENT).toEqual([
    [left - 50, top - 30],
    [left - 50, top - 30],
  ]);
  await press(tab, '0');
  expect(await offsets()).toEqual([
    [0, 0],
    [0, 0],
  ]);
});

test('dragging a box gives its --ignore flag, and so does a button for the keyboard', async () => {
  const tab = await open(changed());
  const flag = tab.getByLabel('flag that ignores this box');
  await drag(tab, await onScreen(tab, 200.5, 300.5), await onScreen(tab, 100.5, 250.5));
  expect(await flag.inputValue()).toBe('--ignore 2:100,250,101,51');
  await tab.getByLabel('every page').check();
  await tab.getByRole('button', { name: 'Ignore: (400, 500)' }).press('Enter');
  expect(await flag.inputValue()).toBe('--ignore 398,498,64,64');
  await press(tab, 'Escape');
  expect(await flag.isVisible()).toBe(false);
});

test('a page that one side lacks is shown alone', async () => {
  const inserted = { pairing: 'inserted', original_page: null, size: { original: null, candidate: LETTER } };
  const tab = await open(pair([failedPage(1, { ...inserted, images: pageImages(scratch(), null, AFTER) })]));
  expect(await tab.locator('.absent').textContent()).toBe('This page is not in the original.');
  expect(await tab.getByRole('tab', { disabled: false }).allTextContents()).toEqual(['Side by side']);
});

test('a suite lists failed files first, filters them, and steps across them', async () => {
  const passing = Array.from({ length: 300 }, (_, index) => file(`fine/${index}.pdf`, pair([page(1)])));
  const failing = [file('counts.pdf', unequalCounts()), unopened('gone.pdf', 'FAIL', 'removed')];
  const tab = await open(suite([...passing, ...failing]));
  const overview = () => tab.getByRole('region', { name: 'Overview' }).textContent();
  expect(await overview()).toContain('Page counts differ: 3 and 4.');
  await press(tab, 'n');
  expect(await overview()).toBe('gone.pdf FAILremoved');
  await press(tab, '/');
  await tab.keyboard.type('fine/299');
  await press(tab, 'Tab', 'Enter');
  expect(await tab.locator('.file:visible').count()).toBe(1);
  expect(await overview()).toContain('fine/299.pdf PASS');
});

test('markup stays text, with scripts and without', async () => {
  const report = everything(() => HOSTILE);
  for (const javaScriptEnabled of [true, false]) {
    const tab = await open(report, { javaScriptEnabled });
    await press(tab, 'o');
    expect(await tab.locator('body').innerText()).toContain(printable(HOSTILE));
    expect([await tab.locator('img').count(), await tab.locator('script').count()]).toEqual([0, 2]);
  }
});

test('it follows the colour scheme until told otherwise, and fits a phone with every control named', async () => {
  const tab = await open(changed(), { colorScheme: 'dark', viewport: { width: 360, height: 700 } });
  const background = () => tab.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  expect(await background()).toBe('rgb(22, 25, 31)');
  await press(tab, 't');
  expect(await background()).toBe('rgb(255, 255, 255)');
  expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await tab.locator('body').ariaSnapshot()).not.toMatch(
    /- (button|tab|img|slider|textbox|checkbox)(?! "[^"]*\w)\b/,
  );
});

test('pages that passed cost next to nothing, and equal images are stored once', async () => {
  const report = changed();
  const more = Array.from({ length: 1000 }, (_, index) => page(index + 6));
  const [short, long] = [await renderHtml(report), await renderHtml(pair([...report.results, ...more]))];
  expect(long.length - short.length).toBeLessThan(1000);
  expect(String(short).match(/id="png-/g)).toHaveLength(5);
});

test('pages past the budget for pictures keep their findings, and say how to see them', async () => {
  const report = changed();
  const { report: kept } = await embedImages(report, 1000);
  expect(kept.results[1].images).not.toBeNull();
  expect(kept.results[4]).toMatchObject({
    images: null,
    text_changes: report.results[4].text_changes,
    notes: [expect.stringContaining('--pages 5')],
  });
});
