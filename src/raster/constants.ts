// What both the TypeScript and the kernels need. It is compiled as either language.

/** The edge, in pixels, of the squares in which differences are tracked. */
export const CELL = 16;
/** The edge of the SSIM window. */
export const SSIM_WINDOW = 7;

/** The longest subpixel shift that the first look clears, in tenths of a pixel. */
export const SUBPIXEL_TENTHS = 6;
/** The tallest mark, in pixels, that the first look lets jump by a row. */
export const TALLEST_JUMP = 80;

/** Cells along the edge of a block of the second look. */
export const BLOCK_CELLS = 8;
/** The flags of a cell, which combine. A suspect cell differs, and the first look could not say why. */
export const SUSPECT = 1;
/** Set where a change is likely. There, nothing is put down to rounding. */
export const STRICT = 2;
/** Set where only one side has a word. If the other draws it as outlines, hinting has moved their points. */
export const OUTLINED = 4;
/** Set where marks that kept their paint meet, so that drift can open a seam or uncover a fringe. */
export const SEAMS = 8;
/** The second look's verdicts on a cell. A speck is a whole mark of a few pixels that only one side has. */
export const SAME = 0;
export const CHANGED = 1;
export const SPECK = 2;
