import type { Box, Size } from './box.js';

export type Rows = Pick<Box, 'y' | 'height'>;

export type FrameFormat = 'ppm' | 'png';

/** An image that Poppler drew, with its size in pixels. */
export interface FrameFile extends Size {
  path: string;
  format: FrameFormat;
  /** Where in the file a PPM frame's pixels begin. A PNG has a file to itself. */
  offset: number;
  /** If the file holds only a band of a PPM frame. The other rows count as white. */
  band?: Rows;
}
