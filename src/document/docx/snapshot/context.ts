import type { Item } from '../../snapshot/item.js';
import type { Package } from '../package.js';
import type { Element } from '../xml.js';
import type { Lists } from './lists.js';
import type { Scope } from './scope.js';
import type { Styles } from './styles.js';

/** What the stories of one document share: the body, each header and footer, each note and each comment. */
export interface Context extends Scope {
  styles: Styles;
  lists: Lists;
  /** The IDs of the notes and comments in the order of their anchors, and the properties of each section. */
  cited: Record<'footnote' | 'endnote' | 'comment', string[]>;
  layouts: Element[];
  /** Reads a Word file that lies within this one. */
  readInserted(file: Package): Item[];
}
