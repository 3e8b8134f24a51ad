import type { Box } from './box.js';
import type { Side } from './sides.js';

/** What to take out of a page's pixels before they are compared. */
export interface PixelMasks {
  /** Slid first, each within its own side's frame. */
  slides: Slide[];
  /** Then skipped on both sides; in the original's coordinates. */
  blanks: Box[];
}

/**
 * Words that masked text of another length pushed along their line. They slide back towards that text, so that they
 * cover nothing but masked pixels, and the background closes up behind them.
 */
export interface Slide {
  side: Side;
  box: Box;
  /** Points to the right; negative is to the left. */
  dx: number;
}

export const NO_MASKS: PixelMasks = { slides: [], blanks: [] };
