import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { glob } from 'tinyglobby';
import { CompareError } from '../model/errors.js';
import { printable, quote } from '../model/printable.js';
import { packageFile } from '../runtime/package.js';
import type { Workspace } from '../runtime/workspace.js';
import { FOLDER } from './names.js';
import type { Listing } from './playwright-list.js';
import { orphansIn, type Stale, staleIn } from './stale.js';

/**
 * The stale snapshots below a folder: those of test files that are gone and, with `playwright` (true, or its config
 * file), those of the tests that it no longer lists.
 */
export async function findStale(
  folder: string,
  playwright: string | boolean | undefined,
  workspace: Workspace,
): Promise<{ stale: Stale[]; filtered: string[] }> {
  if (!existsSync(folder)) {
    throw new CompareError('missing-file', `The folder ${quote(folder)} does not exist; check the path.`);
  }
  const cwd = realpathSync(folder);
  const { censuses, filtered } = playwright ? await listTests(playwright, workspace) : { censuses: [], filtered: [] };
  const search = { cwd, absolute: true, onlyDirectories: true, expandDirectories: false, followSymbolicLinks: false };
  const parents = await glob(`**/${FOLDER}`, { ...search, ignore: ['**/node_modules'] });
  const all = [
    ...parents.flatMap(orphansIn),
    ...censuses.filter(({ file }) => file.startsWith(cwd + sep)).flatMap(staleIn),
  ];
  return { stale: [...new Map(all.map((stale) => [stale.stem, stale])).values()], filtered };
}

async function listTests(config: string | true, { signal, tempPath }: Workspace): Promise<Listing> {
  const listing = tempPath('tests.json');
  const reporter = packageFile('dist/lib/playwright-list.mjs');
  // A shard that the config names would hide tests.
  const flags = ['--list', '--shard=1/1', `--reporter=${reporter}`, ...(config === true ? [] : [`--config=${config}`])];
  try {
    const cli = createRequire(resolve('package.json')).resolve('@playwright/test/cli');
    const env = { ...process.env, PDF_COMPARE_LISTING: listing };
    await promisify(execFile)(process.execPath, [cli, 'test', ...flags], { env, signal, maxBuffer: Infinity });
  } catch (cause) {
    const { stderr, message } = cause as Error & { stderr?: string };
    const reason = printable((stderr || message).trim().split('\n')[0] ?? '');
    const mend = 'Run this where "npx playwright test --list" works';
    throw new CompareError('bad-option', `Playwright cannot list the tests: ${reason}. ${mend}.`, { cause });
  }
  return JSON.parse(readFileSync(listing, 'utf8')) as Listing;
}
