import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import { DOCX_SECTIONS, LAYOUT, SECTIONS, type Section } from '../../model/structure.js';
import { type Item, item, lineOf, quoted, textOf } from './item.js';

export const FORMAT_VERSION = 2;

/** For each kind of document: the newest version of its snapshot, and its sections. */
export const FORMATS: Record<Snapshot['kind'], { version: number; sections: readonly Section[] }> = {
  pdf: { version: FORMAT_VERSION, sections: SECTIONS },
  docx: { version: 1, sections: DOCX_SECTIONS },
};

/** An ignored section is absent from `sections`. */
export interface Snapshot {
  kind: 'pdf' | 'docx';
  version: number;
  /** The values of `--ignore-text` and `--ignore` that it was taken with. */
  patterns: string[];
  boxes: string[];
  sections: Map<Section, Item[]>;
}

const MAGIC = 'structure-snapshot';
const FIRST_LINE = new RegExp(String.raw`^(pdf|docx)-${MAGIC} (\d+)[ \t]*(?:[\r\n]|$)`);
const INDENT = '  ';
/** Well past the deepest tree that is written. */
const MAX_DEPTH = 1000;

const VALUE = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"=]+`;
const HEAD = new RegExp(String.raw`([^\s"=]+)(?: +(${VALUE})(?= |$))?`, 'y');
const ATTRIBUTE = new RegExp(String.raw` +([^\s"=]+)=(${VALUE})`, 'y');

export function printSnapshot({ kind, version, patterns, boxes, sections }: Snapshot): string {
  const ignored = FORMATS[kind].sections.filter((section) => !sections.has(section));
  const lines = [
    `${kind}-${MAGIC} ${version}`,
    `ignored-sections ${ignored.join(',') || 'none'}`,
    ...patterns.map((pattern) => `ignored-text ${quoted(pattern)}`),
    ...boxes.map((box) => `ignored-box ${quoted(box)}`),
  ];
  const print = (items: Item[], indent: string): void => {
    for (const entry of items) {
      lines.push(indent + lineOf(entry));
      print(entry.children, indent + INDENT);
    }
  };
  for (const [section, items] of sections) {
    lines.push('', `[${section}]`);
    print(items, '');
  }
  return `${lines.join('\n')}\n`;
}

/** The version that a snapshot states on its first line. */
export function versionOf(text: string): number | undefined {
  return Number(FIRST_LINE.exec(text.trimStart())?.[2]) || undefined;
}

/** `name` is what an error calls the text, such as "The original snapshot". */
export function parseSnapshot(text: string, name: string): Snapshot {
  const refuse = (cause: string, mend = 'take it again from the document'): never => {
    throw new CompareError('bad-stored-file', `${name} ${cause}; ${mend}.`);
  };
  const lines = text.split(/\r\n?|\n/);
  const start = lines.findIndex((line) => line.trim() !== '');
  const kind = text.trimStart().startsWith('docx') ? 'docx' : 'pdf';
  const format = FORMATS[kind];
  const version = versionOf(text) ?? refuse(`does not start with "${kind}-${MAGIC}" and a version, in UTF-8`);
  if (version > format.version) {
    refuse(
      `has format version ${version}, and this release reads up to ${format.version}`,
      'upgrade pdf-perceptual-compare',
    );
  }

  const header: Item[] = [];
  const sections = new Map<Section, Item[]>();
  const headings: Section[] = [...format.sections, LAYOUT];
  let levels = [header];
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index]?.trimEnd() ?? '';
    if (line === '') continue;
    const section = line.startsWith('[') ? headings.find((known) => line === `[${known}]`) : undefined;
    if (section && !sections.has(section)) {
      const items: Item[] = [];
      sections.set(section, items);
      levels = [items];
      continue;
    }
    const content = line.trimStart();
    const depth = (line.length - content.length) / INDENT.length;
    const entry = depth < MAX_DEPTH && !content.startsWith('[') && parseLine(content);
    const siblings = levels[depth];
    if (!entry || !siblings) return refuse(`cannot be read at line ${index + 1}, ${quote(line.slice(0, 60))}`);
    siblings.push(entry);
    levels.splice(depth + 1, levels.length, entry.children);
  }

  const values = (type: string): string[] => header.flatMap((entry) => (entry.type === type && entry.value) || []);
  const ignored = values('ignored-sections').join().split(',');
  const missing = format.sections.find((section) => !sections.has(section) && !ignored.includes(section));
  if (missing) refuse(`lacks its [${missing}] section`);
  return {
    kind,
    version,
    patterns: values('ignored-text').map(textOf),
    boxes: values('ignored-box').map(textOf),
    sections,
  };
}

function parseLine(line: string): Item | undefined {
  HEAD.lastIndex = 0;
  const [, type, value] = HEAD.exec(line) ?? [];
  if (type === undefined || !isWellFormed(value)) return undefined;
  const entry = item(type, value);
  for (ATTRIBUTE.lastIndex = HEAD.lastIndex; ATTRIBUTE.lastIndex < line.length; ) {
    const [, key, printed] = ATTRIBUTE.exec(line) ?? [];
    if (key === undefined || printed === undefined || !isWellFormed(printed)) return undefined;
    entry.attributes.set(key, printed);
  }
  return entry;
}

function isWellFormed(value: string | undefined): boolean {
  try {
    textOf(value);
    return true;
  } catch {
    return false;
  }
}

/** The header's record of the boxes that a snapshot is taken with. */
export function boxesOfHeader({ ignore, only }: Record<'ignore' | 'only', readonly string[]>): string[] {
  return [...new Set([...ignore, ...only.map((box) => `all but ${box}`)])];
}
