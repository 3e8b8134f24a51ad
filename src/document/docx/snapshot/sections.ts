import { DOCX_SECTIONS, type DocxSection, type Section } from '../../../model/structure.js';
import { FORMATS, printSnapshot, type Snapshot } from '../../snapshot/format.js';
import { type Item, item, optional } from '../../snapshot/item.js';
import { maskText } from '../../snapshot/mask.js';
import { type DocxFile, damaged, openPackage, type Package, PartError } from '../package.js';
import { child, element } from '../xml.js';
import { renameBookmarks } from './bookmarks.js';
import type { Context } from './context.js';
import { readMetadata, readOtherParts, readSettings, readTheme } from './facts.js';
import { Lists } from './lists.js';
import { bare } from './names.js';
import { readLayouts, readMargins, readNotes } from './notes.js';
import { propertiesOf } from './properties.js';
import { guarded, optionalPart, readPart, type Scope } from './scope.js';
import { readStory } from './story.js';
import { Styles } from './styles.js';

export interface SnapshotOptions {
  ignoreSections: readonly Section[];
  ignoreText: readonly string[];
}

export async function snapshotOf(file: DocxFile, { ignoreSections, ignoreText }: SnapshotOptions): Promise<string> {
  const opened = await openPackage(file);
  let read: Record<DocxSection, Item[]>;
  try {
    read = readSections(opened);
  } catch (cause) {
    throw cause instanceof PartError ? damaged(file, cause) : cause;
  }
  const wanted = DOCX_SECTIONS.filter((section) => !ignoreSections.includes(section));
  const sections = new Map(wanted.map((section) => [section, read[section]]));
  const snapshot: Snapshot = { kind: 'docx', version: FORMATS.docx.version, patterns: [], boxes: [], sections };
  maskText(snapshot, ignoreText);
  return printSnapshot(snapshot);
}

/** Reads all, since one section decides what another lists. Throws if the body cannot be read. */
function readSections(file: Package): Record<DocxSection, Item[]> {
  const scope: Scope = {
    file,
    part: file.main,
    seen: new Set(),
    described: new Map(),
    styleName: (id, isUsed) => styles.name(id, isUsed),
  };
  const root = readPart(scope, scope.part);
  if (root.name !== 'w:document') throw new PartError(`${scope.part} holds no Word document`);
  const [stylesPart, listsPart] = [
    optionalPart(scope, scope.part, 'styles'),
    optionalPart(scope, scope.part, 'numbering'),
  ];
  const styles: Styles = new Styles(stylesPart.root);
  const lists = new Lists(listsPart.root, styles, { ...scope, part: listsPart.part });
  const cited = { footnote: [], endnote: [], comment: [] };
  const context: Context = { ...scope, styles, lists, cited, layouts: [], readInserted };

  const body = child(root, 'w:body');
  const besideBody = root.children.filter((other) => other !== body && other.name !== 'w:background');
  const stories = {
    body: readStory(element('', [...(body?.children ?? []), ...besideBody]), context),
    headers: readMargins(context, 'header'),
    footers: readMargins(context, 'footer'),
    footnotes: guarded(() => readNotes(context, 'footnote')),
    endnotes: guarded(() => readNotes(context, 'endnote')),
    comments: guarded(() => readNotes(context, 'comment')),
  };
  renameBookmarks(Object.values(stories).flat());
  const { title, metadata } = readMetadata(scope);
  const language = styles.takeLanguage();
  const own = { ...root, children: root.children.filter(({ name }) => name === 'w:background') };
  return {
    ...stories,
    document: [
      item('type', bare(/(\w+(\.macroEnabled\w*)?)\.main/.exec(file.contentType(scope.part))?.[1] ?? 'unknown')),
      ...title,
      ...optional('language', language && bare(language)),
      ...guarded(() => propertiesOf(own, scope).map(([key, value]) => item(key, value))),
    ],
    metadata,
    settings: readSettings(scope),
    sections: readLayouts(context),
    lists: [...guarded(() => lists.list()), ...listsPart.faults],
    styles: [
      ...guarded(() => styles.list({ ...scope, part: stylesPart.part })),
      ...readTheme(scope),
      ...stylesPart.faults,
    ],
    parts: readOtherParts(scope),
  };
}

function readInserted(file: Package): Item[] {
  const read = readSections(file);
  return DOCX_SECTIONS.flatMap((section) =>
    read[section].length > 0 ? item(section, undefined, {}, read[section]) : [],
  );
}
