/** The parts of a structure snapshot, in the order in which it prints them. */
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

export type Section = (typeof SECTIONS)[number];

/** One difference between two structure snapshots. */
export interface StructureChange {
  section: string;
  path: string;
  page: number | null;
  kind: 'added' | 'removed' | 'moved' | 'changed';
  original: string | null;
  candidate: string | null;
  /** How it harms accessibility, or null if it does not. Flagged changes come first. */
  accessibility: string | null;
}
