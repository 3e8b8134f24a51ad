import type { Document } from './document/document.js';
import type { Masks } from './masks/masks.js';
import type { Settings } from './model/settings.js';
import type { Pair } from './model/sides.js';
import type { Workspace } from './runtime/workspace.js';

/** One pair of open documents, and how they are compared. */
export interface Comparison {
  documents: Pair<Document>;
  settings: Settings;
  workspace: Workspace;
  /** Only with `--ignore`, `--only` or `--ignore-text`. */
  masks?: Masks;
}
