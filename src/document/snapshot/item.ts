import { sha256 } from '../../model/digest.js';
import { printable } from '../../model/printable.js';

/**
 * One line of a snapshot, with the lines indented under it. Every part is held as it is printed: text from the
 * document in quotes, anything else as a bare word.
 */
export interface Item {
  type: string;
  value: string | undefined;
  attributes: Map<string, string>;
  children: Item[];
}

/** An attribute that is undefined or false is left out. */
export type Attributes = Record<string, string | number | boolean | undefined>;

export const UNREADABLE = 'unreadable';

/** Joins the texts of the header cells that a table cell names. */
export const HEADER_SEPARATOR = ' | ';

/** Longer text is cut here, and ends with a hash of the rest. */
const MAX_TEXT_CHARACTERS = 100_000;

export function item(type: string, value?: string, attributes: Attributes = {}, children: Item[] = []): Item {
  return addAttributes({ type, value, attributes: new Map(), children }, attributes);
}

export function addAttributes(entry: Item, attributes: Attributes): Item {
  for (const key in attributes) {
    const given = attributes[key];
    if (given !== undefined && given !== false) entry.attributes.set(key, String(given));
  }
  return entry;
}

/** One item, or none if there is no value. */
export function optional(type: string, value: string | undefined): Item[] {
  return value === undefined ? [] : [item(type, value)];
}

export function unreadable(reason: string, attributes?: Attributes): Item {
  return item(UNREADABLE, quoted(reason), attributes);
}

export function quoted(text: string): string;
export function quoted(text: string | undefined): string | undefined;
export function quoted(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (text.length <= MAX_TEXT_CHARACTERS) return printable(JSON.stringify(text));
  const ending = `… sha256:${sha256(text)}`;
  return quoted(text.slice(0, MAX_TEXT_CHARACTERS - ending.length) + ending);
}

/** The text in a quoted value; empty for a bare word. */
export function textOf(value: string | undefined): string {
  return value?.startsWith('"') ? (JSON.parse(value) as string) : '';
}

export function textIn(items: { value: string | undefined }[]): string {
  return items
    .map(({ value }) => textOf(value))
    .filter(Boolean)
    .join(' ');
}

/** Escapes as in a PDF name: `Times#20New#20Roman`. */
export function word(name: string): string {
  const escaped = name.replace(/[\s"=#<>[\]\p{C}]/gu, (odd) => Buffer.from(odd).toString('hex').replace(/../g, '#$&'));
  return escaped || '#';
}

/** An element of the tag tree, such as `<H1>`. */
export function isTag(type: string): boolean {
  return type.startsWith('<');
}

export function lineOf({ type, value, attributes }: Omit<Item, 'children'>): string {
  let line = value === undefined ? type : `${type} ${value}`;
  for (const [key, printed] of attributes) line += ` ${key}=${printed}`;
  return line;
}

/** The same for items that print the same, with all that is below them. */
export function outlineOf(items: Item[]): string {
  return flatten(items)
    .map((entry) => `${lineOf(entry)} ${entry.children.length}`)
    .join('\n');
}

/** For lists whose order in the file means nothing. By code unit, so that no locale has a say. */
export function sorted(items: Item[]): Item[] {
  const keyed = items.map((entry) => ({ entry, line: lineOf(entry) }));
  return keyed.sort((a, b) => Number(a.line > b.line) - Number(a.line < b.line)).map(({ entry }) => entry);
}

/** Each item before its children. */
export function flatten<T extends { children: T[] }>(items: readonly T[], into: T[] = []): T[] {
  for (const entry of items) {
    into.push(entry);
    flatten(entry.children, into);
  }
  return into;
}
