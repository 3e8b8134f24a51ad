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
