import type { Box } from './box.js';

/** A word as Poppler found it, in reading order of its characters. */
export interface Word {
  text: string;
  box: Box;
}
