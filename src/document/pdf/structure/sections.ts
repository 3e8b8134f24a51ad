import type { PageBox } from '../../../model/options.js';
import { LAYOUT, type PdfSection, SECTIONS, type Section } from '../../../model/structure.js';
import type { Item } from '../../snapshot/item.js';
import { readScripts } from './actions.js';
import { readAnnotations } from './annotations.js';
import { readAttachments } from './attachments.js';
import { type Claims, type Content, readContent } from './content.js';
import { readDocumentFacts, readLayers } from './document.js';
import { readFields, readSignatures } from './fields.js';
import { readFonts } from './fonts.js';
import { listPieces } from './loose.js';
import { claimsOf, type Property, readMetadata, readXmp } from './metadata.js';
import { readBookmarks, readPageList } from './pages.js';
import type { Source } from './source.js';
import { readRoles, type TagTree, walkTags } from './tags.js';

export interface SnapshotOptions {
  ignoreSections: readonly Section[];
  ignoreText: readonly string[];
  ignore: readonly string[];
  /** Of the format; the newest if none is given. */
  version?: number;
  only: readonly string[];
  box: PageBox;
}

/** It is given what the tag tree claims, if that has been read. */
type LayoutReader = (source: Source, options: SnapshotOptions, claims?: Claims) => Item[];

/** Reads only what the wanted sections need. Damage to something that several rest on is listed in each. */
export function readSections(
  source: Source,
  options: SnapshotOptions,
  readLayout?: LayoutReader,
): Map<Section, Item[]> {
  let xmp: Property[] = [];
  let xmpFaults: Item[] | undefined;
  const withXmp = (read: () => Item[]): Item[] => {
    xmpFaults ??= source.part(() => {
      xmp = readXmp(source);
      return [];
    });
    return [...read(), ...xmpFaults];
  };

  let pages: { tags: TagTree; content: Content } | undefined;
  const withContent = (read: (content: Content, tags: TagTree) => Item[]): Item[] => {
    if (!pages) {
      const tags = walkTags(source);
      pages = { tags, content: readContent(source, tags.claims) };
    }
    return [...read(pages.content, pages.tags), ...pages.content.unreadable];
  };

  const readers: Record<PdfSection, (source: Source) => Item[]> = {
    document: () => withXmp(() => readDocumentFacts(source, claimsOf(xmp))),
    metadata: () => withXmp(() => readMetadata(source, xmp)),
    scripts: readScripts,
    layers: readLayers,
    pages: readPageList,
    bookmarks: readBookmarks,
    attachments: readAttachments,
    roles: readRoles,
    tags: () => withContent((_, tags) => tags.finish()),
    artifacts: () => withContent(({ artifacts }) => listPieces(artifacts, true)),
    untagged: () => withContent(({ untagged }) => listPieces(untagged, true)),
    invisible: () => withContent(({ invisible }) => listPieces(invisible, false)),
    fonts: () => withContent(({ fonts }) => readFonts(source, fonts)),
    annotations: readAnnotations,
    fields: readFields,
    signatures: readSignatures,
  };
  const wanted = SECTIONS.filter((section) => !options.ignoreSections.includes(section));
  const read = (section: PdfSection): Item[] => {
    source.checkRoots();
    return readers[section](source);
  };
  const sections = new Map<Section, Item[]>(wanted.map((section) => [section, source.part(() => read(section))]));
  if (readLayout)
    sections.set(
      LAYOUT,
      source.part(() => readLayout(source, options, pages?.tags.claims)),
    );
  return sections;
}
