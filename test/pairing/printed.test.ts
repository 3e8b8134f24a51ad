import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { comparePdfs } from 'pdf-perceptual-compare';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import { manuscript, toHtml, toOpenDocument } from './manuscript.js';

const { EDITS_SEED = 0, EDITS_COUNT = 3, EDITS_FOLDER } = process.env;
const SEEDS = Array.from({ length: Number(EDITS_COUNT) }, (_, index) => Number(EDITS_SEED) + index);
const folder = EDITS_FOLDER ?? mkdtempSync(join(tmpdir(), 'printed-'));
const pathOf = (writer, seed, side, extension = 'pdf') => join(folder, `${writer}-${seed}-${side}.${extension}`);
const SOURCES = SEEDS.flatMap((seed) =>
  ['original', 'candidate'].map((side) => ({ seed, side, blocks: manuscript(seed)[side] })),
);

const WRITERS = {
  async chromium() {
    const browser = await launchChromium();
    const tab = await browser.newPage();
    for (const { seed, side, blocks } of SOURCES) {
      await tab.setContent(toHtml(blocks));
      await tab.pdf({ path: pathOf('chromium', seed, side), preferCSSPageSize: true });
    }
    await browser.close();
  },
  libreoffice() {
    const files = SOURCES.map(({ seed, side, blocks }) => {
      writeFileSync(pathOf('libreoffice', seed, side, 'fodt'), toOpenDocument(blocks));
      return pathOf('libreoffice', seed, side, 'fodt');
    });
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    execFileSync('soffice', [profile, '--headless', '--convert-to', 'pdf', '--outdir', folder, ...files]);
  },
};

/** A quoted word keeps the hyphen at which a line broke it, and a line may break after a slash. */
const plain = (texts) => texts.map((text) => text.replaceAll('-', '').replaceAll('/ ', '/')).sort();

mkdirSync(folder, { recursive: true });
afterAll(() => EDITS_FOLDER || rmSync(folder, { recursive: true }));

describe.each(Object.keys(WRITERS))('printed by %s', (writer) => {
  beforeAll(() => WRITERS[writer](), 60_000 + 5000 * SEEDS.length);

  test.each(SEEDS)('the changed words are the edits of seed %i', async (seed) => {
    const { edits, moved } = manuscript(seed);
    const report = await comparePdfs(pathOf(writer, seed, 'original'), pathOf(writer, seed, 'candidate'), {
      checks: seed % 2 === 0 ? ['text'] : ['pages', 'text'],
    });
    const { document_text_changes: across, document_text_moves: moves = [], results } = report;
    const spell = (changes) => plain(changes.map(({ original, candidate }) => `${original} → ${candidate}`));
    if (across.length > 0 || results.length === 0) expect(spell(across)).toEqual(plain(edits));
    if (results.length > 0) expect(spell(results.flatMap((page) => page.text_changes))).toEqual(plain(edits));
    expect(plain(moves.map(({ text }) => text))).toEqual(plain(moved));
  });
});
