// To hunt for pairs that break the rule: PAIRS_SEED=7 PAIRS_WAYS=8 PAIRS_FOLDER=/tmp/pairs npx vitest run test/pairs
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { comparePdfs, exitStatus } from 'pdf-perceptual-compare';
import { afterAll, describe, expect, test } from 'vitest';
import { generatePairs } from './generate.js';

const { PAIRS_SEED = '1', PAIRS_WAYS = '2', PAIRS_FOLDER } = process.env;
const folder = PAIRS_FOLDER ?? mkdtempSync(join(tmpdir(), 'pairs-'));
mkdirSync(folder, { recursive: true });
generatePairs(folder, Number(PAIRS_SEED), Number(PAIRS_WAYS));
afterAll(() => PAIRS_FOLDER ?? rmSync(folder, { recursive: true }));

describe.each([
  ['should-pass', 0],
  ['should-fail', 1],
])('%s', (kind, status) => {
  test.each(readdirSync(join(folder, kind)))('%s', async (name) => {
    const report = await comparePdfs(
      join(folder, kind, name, 'original.pdf'),
      join(folder, kind, name, 'candidate.pdf'),
    );
    expect(exitStatus(report), JSON.stringify(report.results[0].regions)).toBe(status);
  });
});
