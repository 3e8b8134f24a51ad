import { existsSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import * as v from 'valibot';
import { CompareError, systemCode } from '../model/errors.js';
import { printable, quote } from '../model/printable.js';
import { writeWhole } from '../runtime/safe-write.js';
import { isDocumentName } from './choice.js';

export interface StoredFormat<T> {
  /** What messages call such a file. */
  noun: string;
  version: number;
  schema: v.GenericSchema<unknown, T>;
  mend: string;
}

/** These files come from elsewhere, and what they name gets written or deleted. */
export const RELATIVE_PATH = v.pipe(
  v.string(),
  v.check(isRelativePath, ({ input }) => `${quote(input)} is not a plain path below the folder`),
);

export const PDF_NAME = v.pipe(
  RELATIVE_PATH,
  v.check(isDocumentName, ({ input }) => `${quote(input)} does not end in .pdf, or as a Word file does`),
);

/** What is written must open again. */
export function checkStorable(names: readonly string[], { noun }: Pick<StoredFormat<unknown>, 'noun'>): void {
  const stray = names.find((name) => !v.is(PDF_NAME, name));
  if (stray === undefined) return;
  throw new CompareError(
    'bad-option',
    `A ${noun} holds only PDF and Word files, not ${quote(stray)}; narrow --include.`,
  );
}

/** A list of files in which no name stands twice. */
export function fileList<File extends { name: string }>(
  file: v.GenericSchema<unknown, File>,
): v.GenericSchema<unknown, File[]> {
  const repeated = (files: File[]): string | undefined =>
    files
      .map(({ name }) => name)
      .sort()
      .find((name, index, names) => name === names[index + 1]);
  return v.pipe(
    v.array(file),
    v.check(
      (files) => repeated(files) === undefined,
      ({ input }) => `${quote(repeated(input) ?? '')} is listed twice`,
    ),
  );
}

export function readStored<T>(path: string, { noun, version, schema, mend }: StoredFormat<T>): T {
  const refusal = (why: string, how = mend): CompareError =>
    new CompareError('bad-stored-file', `Cannot use the ${noun} ${quote(path)}: ${printable(why)}; ${how}.`);
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (cause) {
    const code = systemCode(cause);
    if (code === undefined || code.startsWith('ERR_ENCODING')) throw refusal('it is not valid JSON in UTF-8');
    const message = `Cannot read the ${noun} ${quote(path)} (${code}); check the path.`;
    throw new CompareError(code === 'ENOENT' ? 'missing-file' : 'unreadable-file', message, { cause });
  }
  if (!v.is(v.object({ version: v.pipe(v.number(), v.minValue(1)) }), data)) throw refusal('it has no version number');
  if (data.version > version) {
    const why = `its format is version ${data.version}, and this program reads version ${version}`;
    throw refusal(why, 'upgrade pdf-perceptual-compare');
  }
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw refusal(`at ${v.getDotPath(parsed.issues[0])}, ${parsed.issues[0].message}`);
}

export function writeStored<T>(path: string, { version }: StoredFormat<T>, data: T): Promise<void> {
  return writeWhole(path, `${JSON.stringify({ version, ...data }, null, 2)}\n`);
}

/** Git and archivers change how accents are composed in the names of files, but not in a text that lists them. */
export function respell(name: string, pathOf: (spelling: string) => string): string {
  return [name, name.normalize('NFC'), name.normalize('NFD')].find((spelling) => existsSync(pathOf(spelling))) ?? name;
}

function isRelativePath(path: string): boolean {
  const parts = path.replaceAll(sep, '/').split('/');
  return parts.every((part) => !['', '.', '..'].includes(part) && !part.includes('\0'));
}
