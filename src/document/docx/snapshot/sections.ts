import { DOCX_SECTIONS, type Section } from '../../../model/structure.js';
import { printSnapshot, type Snapshot } from '../../snapshot/format.js';
import { flatten, type Item, item, quoted, sha256, sorted, word } from '../../snapshot/item.js';
import { maskText } from '../../snapshot/mask.js';
import { type DocxFile, damaged, openPackage } from '../package.js';

export interface SnapshotOptions {
  ignoreSections: readonly Section[];
  ignoreText: readonly string[];
}

export async function snapshotOf(file: DocxFile, { ignoreSections, ignoreText }: SnapshotOptions): Promise<string> {
  const opened = await openPackage(file);
  const read: Partial<Record<Section, Item[]>> = {};
  try {
    const paragraphs = flatten([opened.xml(opened.main)]).filter(({ name }) => name === 'w:p');
    read.body = paragraphs.map((p) =>
      item('paragraph', quoted(flatten([p]).reduce((all, { text }) => all + text, ''))),
    );
  } catch (cause) {
    throw damaged(file, cause);
  }
  read.parts = sorted(
    [...opened.parts.values()].map(({ name, bytes }) => item('part', word(name), { hash: sha256(bytes) })),
  );
  const wanted = DOCX_SECTIONS.filter((section) => !ignoreSections.includes(section));
  const sections = new Map(wanted.map((section) => [section, read[section] ?? []]));
  const snapshot: Snapshot = { kind: 'docx', version: 1, patterns: [], boxes: [], sections };
  maskText(snapshot, ignoreText);
  return printSnapshot(snapshot);
}
