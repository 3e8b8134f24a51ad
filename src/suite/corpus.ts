import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { CompareError, systemCode } from '../model/errors.js';
import { quote } from '../model/printable.js';
import type { Choice } from './choice.js';

export { isPdfName } from './choice.js';

/** A folder that holds this file is a baseline, and no part of a corpus around it. */
export const BASELINE_INDEX = 'pdf-baseline.json';

/** By code unit, so that every machine sorts and shards alike. */
export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

/**
 * The sorted names of the chosen files below a folder, with forward slashes. Links are followed, except round a loop.
 * Glob libraries pass over what they cannot read, and a file that is never listed can never fail.
 */
export function listFiles(root: string, choice: Choice, leaveOut: readonly string[] = []): string[] {
  const barred = leaveOut.filter(existsSync).map((folder) => realpathSync.native(folder));
  const walk = (prefix: string, above: string[]): string[] => {
    const folder = join(root, prefix);
    const entries = readFolder(folder);
    const real = realpathSync.native(folder);
    const foreign = barred.includes(real) || entries.some(({ name }) => name === BASELINE_INDEX);
    if (above.includes(real) || (prefix !== '' && foreign)) return [];
    return entries.flatMap((entry) => {
      const name = prefix + entry.name;
      const target = entry.isSymbolicLink() ? follow(join(root, name)) : entry;
      if (target?.isDirectory()) return choice.skips(name) ? [] : walk(`${name}/`, [...above, real]);
      // A broken link is listed, so that it is reported.
      return choice.takes(name) && (target?.isFile() ?? true) ? [name] : [];
    });
  };
  return walk('', []).sort();
}

export function checkFound(files: readonly unknown[], folders: string | string[], choice?: Choice): void {
  if (files.length > 0) return;
  const where = [folders].flat().map(quote).join(' or ');
  const noun = choice?.noun ?? 'PDF';
  const others = noun === 'PDF' ? ` For Word files, add --include '*.docx'.` : '';
  throw new CompareError(
    'nothing-to-compare',
    `There is no ${noun} in ${where}; check the path and the step that fills it.${others}`,
  );
}

function readFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (cause) {
    const code = systemCode(cause);
    const name = quote(folder.replace(/(?<=.)\/$/, ''));
    if (code === 'ENOENT') throw new CompareError('missing-file', `The folder ${name} does not exist; check the path.`);
    const problem =
      code === 'ENOTDIR' ? 'is a file; name the folder' : `cannot be read (${code}); check its permissions`;
    throw new CompareError('unreadable-file', `${name} ${problem}.`, { cause });
  }
}

function follow(link: string): Stats | undefined {
  return existsSync(link) ? statSync(link) : undefined;
}
