import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { constants, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { CompareError, systemCode } from '../model/errors.js';
import { quote } from '../model/printable.js';

/** Names an open descriptor. Whoever opened it would never see a file renamed into its place. */
const DESCRIPTOR = /^\/(dev|proc\/[^/]+)\/fd\/\d+$/;

/** Writes a file whole or not at all, making its parents. Links are followed; pipes and devices are written in place. */
export async function writeWhole(path: string, data: string | Uint8Array): Promise<void> {
  try {
    const stream = standardStream(path);
    if (stream) await new Promise<void>((done, fail) => stream.write(data, (error) => (error ? fail(error) : done())));
    else if (isStream(path)) await writeFile(path, data);
    else replace(followLinks(path), data);
  } catch (cause) {
    // A reader that closed its pipe has had all it wants.
    if (systemCode(cause) !== 'EPIPE') throw unwritable(path, cause);
  }
}

/** Removes the file that `writeWhole(path)` would replace. A link to it stays, and so do pipes and devices. */
export function removeOlder(path: string): void {
  writing(path, () => isReplaced(path) && rmSync(followLinks(path), { force: true }));
}

/** Whether `writeWhole(path)` would take the place of a file. */
export function isReplaced(path: string): boolean {
  return existsSync(path) && !isStream(path);
}

/** Runs a step in writing `path`, and explains a system call that fails. */
export function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Removes what `writeWhole` leaves in a folder when the process is killed in the middle of it. */
export function removePartials(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (/^\.[0-9a-f-]{36}\.partial$/.test(name)) rmSync(join(folder, name), { force: true });
  }
}

/** Throws unless `writeWhole(path)` can succeed without harming one of `inputs`. Leaves the disk as it was. */
export function checkWritableFile(path: string, inputs: readonly string[] = []): void {
  writing(path, () => {
    if (path.endsWith('/') || stat(path)?.isDirectory()) throw refusal(path, 'it is a folder; name a file');
    checkNotInput(path, inputs);
    if (!isStream(path)) probe(dirname(followLinks(path)));
  });
}

/** Throws unless files can be made in the folder `path`, which need not exist yet. Leaves the disk as it was. */
export function checkWritableFolder(path: string, inputs: readonly string[] = []): void {
  writing(path, () => {
    checkNotInput(path, inputs);
    if (stat(path)?.isDirectory() === false) throw refusal(path, 'it is a file; name a folder');
    probe(followLinks(path));
  });
}

/** Throws if `path` is one of `inputs` under any name, symbolic and hard links included. */
export function checkNotInput(path: string, inputs: readonly string[]): void {
  const output = identify(path);
  if (!output || output.isCharacterDevice()) return;
  const input = inputs.find((name) => isSame(output, identify(name)));
  if (input !== undefined) throw refusal(path, `it is the input ${quote(input)}; choose another path`);
}

/** Synchronous, so that no signal handler can end the process while the partial file exists. */
function replace(target: string, data: string | Uint8Array): void {
  mkdirSync(dirname(target), { recursive: true });
  const partial = partialIn(dirname(target));
  try {
    writeFileSync(partial, data, { flag: 'wx' });
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Really writes, since permission bits say nothing of root, read-only mounts or quotas. */
function probe(folder: string): void {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const partial = partialIn(nearest);
  writeFileSync(partial, '', { flag: 'wx' });
  rmSync(partial, { force: true });
}

/** A new name that `removePartials` knows. */
export function partialIn(folder: string): string {
  return join(folder, `.${randomUUID()}.partial`);
}

/** Unlike `realpath`, this also follows a link whose target does not exist yet. */
export function followLinks(path: string): string {
  if (stat(path)) return realpathSync.native(path);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return resolve(path);
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

function isStream(path: string): boolean {
  const found = stat(path);
  return found !== undefined && (!found.isFile() || DESCRIPTOR.test(path) || standardStream(path) !== undefined);
}

/** Opening these anew would truncate a redirection, and fails on a socket. */
function standardStream(path: string): NodeJS.WriteStream | undefined {
  const found = identify(path);
  if (!found) return undefined;
  if (isSame(found, fstatSync(1, { bigint: true }))) return process.stdout;
  return isSame(found, fstatSync(2, { bigint: true })) ? process.stderr : undefined;
}

function stat(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

function identify(path: string): BigIntStats | undefined {
  return existsSync(path) ? stat(path) : undefined;
}

function isSame(a: BigIntStats, b: BigIntStats | undefined): boolean {
  return a.dev === b?.dev && a.ino === b.ino;
}

export function refusal(path: string, why: string, cause?: unknown): CompareError {
  return new CompareError('unwritable-output', `Cannot write ${quote(path)}: ${why}.`, { cause });
}

/** Outputs explain their own failures, so a full disk that nothing has explained is the temporary folder's. */
export function explainFullDisk(error: unknown): unknown {
  if (!isFullDisk(error)) return error;
  return refusal(tmpdir(), 'no space left on device; free some space there, or set TMPDIR', error);
}

function isFullDisk(error: unknown): boolean {
  // Node has no name for EDQUOT, a quota that is used up.
  const { errno } = Object(error) as NodeJS.ErrnoException;
  return errno === -constants.errno.ENOSPC || errno === -constants.errno.EDQUOT;
}

function unwritable(path: string, cause: unknown): unknown {
  if (isFullDisk(cause)) return refusal(path, 'no space left on device; free some space there', cause);
  const known = [...getSystemErrorMap().values()].find(([code]) => code === systemCode(cause));
  return known ? refusal(path, `${known[1]}; choose another path`, cause) : cause;
}
