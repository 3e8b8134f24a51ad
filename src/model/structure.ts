import { plural } from './printable.js';

/** The parts of a PDF's structure snapshot, in the order in which it prints them. */
export const SECTIONS = [
  'document',
  'metadata',
  'scripts',
  'layers',
  'pages',
  'bookmarks',
  'attachments',
  'roles',
  'tags',
  'artifacts',
  'untagged',
  'invisible',
  'fonts',
  'annotations',
  'fields',
  'signatures',
] as const;

/** A PDF's snapshot ends with this section, if that was asked for. */
export const LAYOUT = 'layout';

/** The parts of a Word file's snapshot. */
export const DOCX_SECTIONS = [
  'document',
  'metadata',
  'settings',
  'styles',
  'lists',
  'sections',
  'body',
  'headers',
  'footers',
  'footnotes',
  'endnotes',
  'comments',
  'parts',
] as const;

export const ALL_SECTIONS = [...new Set<Section>([...SECTIONS, LAYOUT, ...DOCX_SECTIONS])];

export type PdfSection = (typeof SECTIONS)[number];
export type DocxSection = (typeof DOCX_SECTIONS)[number];
export type Section = PdfSection | DocxSection | typeof LAYOUT;

/** One difference between two structure snapshots. */
export interface StructureChange {
  section: string;
  path: string;
  page: number | null;
  kind: 'added' | 'removed' | 'moved' | 'changed';
  original: string | null;
  candidate: string | null;
  /** For edited words in a Word file: the unchanged words on either side. */
  context?: { before: string; after: string };
  /** How it harms accessibility, or null if it does not. Flagged changes come first. */
  accessibility: string | null;
}

export function isLayout({ section }: StructureChange): boolean {
  return section === LAYOUT;
}

/** `2 structure changes`, `1 layout change`, both or neither. */
export function countChanges(changes: StructureChange[]): string[] {
  const layout = changes.filter(isLayout).length;
  const counts = Object.entries({ structure: changes.length - layout, layout });
  return counts.flatMap(([check, count]) => (count > 0 ? plural(count, `${check} change`) : []));
}
