import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { CompareError, systemCode } from '../model/errors.js';
import { plainValue } from '../model/given.js';
import { OPTIONS, type OptionName, type OptionValues, STDOUT } from '../model/options.js';
import { printable, quote } from '../model/printable.js';
import { checkValue } from '../model/settings.js';
import { CONFIG_VERSION, PER_FILE_OPTIONS, STORED_OPTIONS } from './format.js';
import { globMatcher } from './globs.js';
import { nearest } from './nearest.js';

export interface ConfigFile {
  options: OptionValues;
  overrides: Override[];
}

interface Override {
  matches(name: string): boolean;
  options: OptionValues;
}

const TOP_KEYS = [...STORED_OPTIONS, '$schema', 'version', 'overrides'];
const OVERRIDE_KEYS = [...PER_FILE_OPTIONS, 'files'];

/** Reads and validates a config file. Its relative output paths start at its own folder. */
export async function readConfig(path: string): Promise<ConfigFile> {
  const text = await readText(path);
  try {
    return interpret(parse(text), dirname(path));
  } catch (error) {
    if (!(error instanceof CompareError)) throw error;
    throw new CompareError(error.code, `In the config file ${quote(path)}, ${error.message}`);
  }
}

async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (cause) {
    const code = systemCode(cause);
    throw code === 'ENOENT'
      ? new CompareError('missing-file', `The config file ${quote(path)} does not exist; check its path.`, { cause })
      : new CompareError('unreadable-file', `The config file ${quote(path)} cannot be read (${code}); check its path.`);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a password.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const what = position ? `line ${text.slice(0, Number(position)).split('\n').length}` : 'the text';
    throw invalid(`${what} is not valid JSON; use UTF-8 and double quotes, without comments or trailing commas.`);
  }
}

function interpret(content: unknown, folder: string): ConfigFile {
  const top = asObject(content, 'the content');
  checkVersion(top.version);
  checkKeys(top, TOP_KEYS, '');
  const { $schema: _schema, version: _version, overrides = [], ...values } = top;
  if (!Array.isArray(overrides)) throw invalid('"overrides" must be a list.');
  const options = checkValues(values, '');
  for (const [name, value] of Object.entries(options)) {
    const isStdout = value === STDOUT && name !== 'saveFailures' && name !== 'keepRendered';
    if (OPTIONS[name as OptionName].type === 'path' && !isStdout)
      Object.assign(options, { [name]: resolve(folder, String(value)) });
  }
  return { options, overrides: overrides.map(interpretOverride) };
}

function interpretOverride(content: unknown, index: number): Override {
  const place = ` of override ${index + 1}`;
  const override = asObject(content, `override ${index + 1}`);
  checkKeys(override, OVERRIDE_KEYS, place);
  const { files, ...values } = override;
  const globs = [files].flat();
  if (globs.length === 0 || !globs.every((glob): glob is string => typeof glob === 'string' && /[^!]/.test(glob))) {
    throw invalid(`"files"${place} must be a glob or a list of globs, such as "invoices/*.pdf".`);
  }
  return { matches: globMatcher(globs), options: checkValues(values, place) };
}

function checkVersion(version: unknown = CONFIG_VERSION): void {
  if (version === CONFIG_VERSION) return;
  if (typeof version === 'number' && version > CONFIG_VERSION) {
    const message = `"version" is ${version}, but this release reads up to ${CONFIG_VERSION}; upgrade the tool.`;
    throw new CompareError('bad-stored-file', message);
  }
  throw invalid(`"version" must be ${CONFIG_VERSION}, not ${printable(JSON.stringify(version))}.`);
}

function checkKeys(object: Record<string, unknown>, known: string[], place: string): void {
  const stray = Object.keys(object).find((key) => !known.includes(key));
  if (stray === undefined) return;
  const key = `the key ${quote(stray)}${place}`;
  if (TOP_KEYS.includes(stray)) throw invalid(`${key} holds for the whole run; move it to the top level.`);
  throw invalid(`${key} is unknown; did you mean "${nearest(stray, known)}"?`);
}

function checkValues(values: Record<string, unknown>, place: string): OptionValues {
  for (const [name, value] of Object.entries(values))
    checkValue(`"${name}"${place}`, OPTIONS[name as OptionName], plainValue(name, value));
  return values;
}

function asObject(value: unknown, what: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw invalid(`${what} must be an object in braces.`);
}

function invalid(message: string): CompareError {
  return new CompareError('bad-option', message);
}
