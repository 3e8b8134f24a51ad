// The whole cross, kept: CROSSED_SEED=7 CROSSED_COUNT=all CROSSED_FOLDER=/tmp/crossed npx vitest run test/crossed
// CROSSED_CAUSES=1 also checks the kinds of the regions. CROSSED_JUDGE=mupdf tests the labels instead of the product.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { comparePdfs, exitStatus } from 'pdf-perceptual-compare';
import { afterAll, expect, test, vi } from 'vitest';
import { countDifferences, draw, shows } from '../../scripts/edits/mupdf.mjs';
import { rewrites } from '../pairs/rewrites.js';
import { seeded } from '../support/pdf.js';
import { crossedCases } from './cases.js';
import { crossedPage } from './page.js';

const { CROSSED_SEED = '1', CROSSED_COUNT = '60', CROSSED_FOLDER, CROSSED_CAUSES, CROSSED_JUDGE } = process.env;
const cases = crossedCases(Number(CROSSED_SEED)).slice(0, CROSSED_COUNT === 'all' ? undefined : Number(CROSSED_COUNT));
const scratch = mkdtempSync(join(tmpdir(), 'crossed-'));
const folder = CROSSED_FOLDER ?? scratch;
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'pairs.tsv'), table(cases));
afterAll(() => rmSync(scratch, { recursive: true }));
// Left to itself, Ghostscript saves lossless images as JPEG.
vi.stubEnv('GS_OPTIONS', '-dAutoFilterColorImages=false -dColorImageFilter=/FlateEncode');

test.each(cases.map((one) => [one.name, one]))('%s', async (_, one) => {
  const original = write(one, 'plain', one.before, join(folder, `${one.name}-a.pdf`));
  const candidate = write(one, one.way, one.after, join(folder, `${one.name}-b.pdf`));
  await (CROSSED_JUDGE === 'mupdf' ? expectTrueLabel : expectVerdict)(one, original, candidate);
});

async function expectVerdict({ change, causes }, original, candidate) {
  const report = await comparePdfs(original, candidate);
  const { regions } = report.results[0];
  expect(exitStatus(report), JSON.stringify(regions)).toBe(change === 'same' ? 0 : 1);
  if (CROSSED_CAUSES !== '1' || causes.length === 0) return;
  const kinds = regions.map(({ kind }) => kind);
  expect(kinds).toContainEqual(expect.toBeOneOf(causes));
  expect(kinds).not.toContain('changed');
}

function expectTrueLabel(one, original, candidate) {
  // Both sides are written the same way here, so that only the change can show.
  const unchanged = write(one, one.way, one.before, join(scratch, 'unchanged.pdf'));
  if (one.change !== 'same') return expect(shows(draw(unchanged, 150), draw(candidate, 150))).toBe(true);
  // Rounding only moves the page, by 0.15 pt at most. MuPDF would add its own snapping of images and glyphs to that.
  if (one.way === 'rounded') return;
  // Three pixels at 864 dpi are a quarter of a point. Even less drift uncovers specks of backdrop: allow a square point.
  expect(countDifferences(draw(original, 864), draw(candidate, 864), 3).little).toBeLessThan(12 * 12);
}

function write(one, way, values, path) {
  writeFileSync(path, rewrites(scratch, seeded(one.seed))[way](crossedPage(one, values)));
  return path;
}

function table(rows) {
  const lines = rows.map(({ name, item, change, backdrop, way, causes }) => [
    `${name}-a.pdf`,
    `${name}-b.pdf`,
    change === 'same' ? 'same' : 'different',
    item,
    causes.join('|') || '-',
    '-',
    `${item} on ${backdrop}: ${change}, written ${way}`,
  ]);
  const head = ['original', 'candidate', 'expect', 'group', 'cause', 'words', 'description'];
  return [head, ...lines].map((cells) => `${cells.join('\t')}\n`).join('');
}
