import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decode } from 'fast-png';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import { renderHtml } from '../../src/report/html/html.js';
import { scratch } from '../support/run.js';

/** For `expect.poll`, whose own second is too short on a busy machine. */
export const PATIENT = { timeout: 20_000 };

/** Gives `open`, which shows a report or an HTML file at its first change, or at an `address`. Any error, refused resource or request fails the test. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (report, { address = '#change-1', ...options } = {}) => {
    const path = typeof report === 'string' ? report : join(scratch({ 'r.html': await renderHtml(report) }), 'r.html');
    const { href } = pathToFileURL(path);
    const tab = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const trouble = [];
    tab.on('pageerror', (error) => trouble.push(error.message));
    tab.on('console', (message) => trouble.push(message.text()));
    tab.on('request', (request) => request.url().split('#')[0] === href || trouble.push(request.url()));
    onTestFinished(async () => {
      await tab.close();
      expect(trouble).toEqual([]);
    });
    await tab.goto(href + address);
    return tab;
  };
}

/** Presses each key, and waits for the stage after it. */
export async function press(tab, ...keys) {
  for (const key of keys) {
    await tab.keyboard.press(key);
    await settled(tab);
  }
}

export function settled(tab) {
  return tab.locator('[aria-busy=true]').waitFor({ state: 'detached' });
}

/** Where a point of a Letter page lies on the screen, in the first pane. */
export async function onScreen(tab, x, y) {
  await settled(tab);
  const sheet = await tab.locator('.sheet').first().boundingBox();
  return [sheet.x + (x * sheet.width) / 612, sheet.y + (y * sheet.width) / 612];
}

export async function drag(tab, from, to) {
  await tab.mouse.move(...from);
  await tab.mouse.down();
  await tab.mouse.move(...to, { steps: 2 });
  await tab.mouse.up();
}

export const status = (tab) => tab.getByRole('status').textContent();

export async function colourAt(tab, x, y) {
  return colourOnScreen(tab, ...(await onScreen(tab, x, y)));
}

export async function colourOnScreen(tab, left, top) {
  const [red, green, blue] = decode(await tab.screenshot({ clip: { x: left, y: top, width: 1, height: 1 } })).data;
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 30)
    return red < 60 ? 'black' : red < 250 ? 'grey' : 'white';
  if (red > 200) return green > 150 ? 'amber' : 'red';
  return red > 100 ? 'purple' : 'blue';
}
