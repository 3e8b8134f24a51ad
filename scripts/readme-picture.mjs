// Makes docs/images/report.png: the HTML report of the bundled example, as Chromium shows it. Build first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decode, encode } from 'fast-png';

import { launchChromium } from './chromium.mjs';
import { writeExample } from './example.mjs';

const TARGET = 'docs/images/report.png';

const folder = mkdtempSync(join(tmpdir(), 'readme-picture-'));
try {
  await writeExample(folder);
  const args = [resolve('dist/lib/cli.js'), 'original.pdf', 'candidate.pdf', '--html', 'review.html'];
  const { status } = spawnSync(process.execPath, args, { cwd: folder, stdio: 'inherit' });
  if (status !== 1) throw new Error(`The example should differ, but the command exited with ${status}.`);
  const screenshot = await photograph(join(folder, 'review.html'));
  // Chromium compresses for speed.
  writeFileSync(TARGET, encode(decode(screenshot), { zlib: { level: 9 } }));
} finally {
  rmSync(folder, { recursive: true });
}

async function photograph(path) {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage({ viewport: { width: 1140, height: 740 }, deviceScaleFactor: 1.5 });
    await tab.goto(pathToFileURL(path).href);
    for (const picture of ['.sheet img', '.close-up img']) await tab.locator(picture).nth(1).waitFor();
    return await tab.screenshot();
  } finally {
    await browser.close();
  }
}
