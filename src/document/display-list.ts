// What a page draws, as plain data. Lengths are points from the top left of the page as displayed.

import type { Box, Size } from '../model/box.js';
import type { Matrix } from '../model/matrix.js';

export interface DisplayList {
  /** In painting order. */
  items: DisplayItem[];
  /** Why some of the page is not among the items, or is there only roughly. Such a list equals no other. */
  gaps: string[];
  /** Stands for what bears on every colour of the page: its blending space and the output intent. */
  setting: string;
  fields: Field[];
}

export type DisplayItem = GlyphRun | PathItem | ImageItem | ShadingItem | AnnotationItem;

/** Glyphs of one font, size and paint. */
export interface GlyphRun {
  kind: 'glyphs';
  context: Context;
  font: FontFace;
  /** From ems to the page, without the translation. */
  matrix: Matrix;
  glyphs: GlyphShape[];
  /** Each glyph's origin, as x and y. */
  places: number[];
  /** Invisible text has neither. */
  fill?: Ink;
  stroke?: Stroke;
  /** Its glyphs clip what follows. */
  clips?: true;
  /** Text that stands for all the runs that share this object. */
  actual?: { text: string };
}

export interface FontFace {
  name: string;
  embedded: boolean;
  vertical: boolean;
}

export interface GlyphShape {
  /** Equal for glyphs that are drawn with the same pixels. */
  id: string;
  /** Empty if it has no known character. */
  text: string;
  /** In ems, with y up, as are the outline and the box. */
  advance: number;
  /** False if the glyphs of its string may lie elsewhere along the line, or be other ones. */
  placed: boolean;
  /** In a font that is not embedded: the face and the glyph that it asks for. */
  substitute?: string;
  /** Closed polylines. Unknown for a substitute or a bitmap. */
  readonly outline: number[][] | undefined;
  /** Surely holds its ink; null for a blank glyph. */
  readonly box: Box | null;
}

export interface PathItem {
  kind: 'path';
  context: Context;
  shape: Shape;
  fill?: Ink;
  stroke?: Stroke;
}

export interface Shape {
  /** Polylines, as flat lists of x and y. Curves are flattened. */
  subpaths: number[][];
  /** For each subpath, whether it was closed. It then ends where it starts. */
  closed: boolean[];
  evenOdd: boolean;
}

export interface ImageItem {
  kind: 'image';
  context: Context;
  /** Of its data, its masks and how they are decoded. */
  id: string;
  /** From the unit square to the page. */
  matrix: Matrix;
  pixels: Size;
  /** Only in detail. */
  space?: NamedSpace;
  /** For lossy data, JPEG's quantisation step, or 0 if that is not known. */
  lossy?: number;
  masked: boolean;
  opacity: number;
  /** What a stencil is painted with. */
  fill?: Ink;
}

/** A gradient that fills the clip. */
export interface ShadingItem {
  kind: 'shading';
  context: Context;
  fill: Ink;
}

/** An annotation whose look a viewer makes up. */
export interface AnnotationItem {
  kind: 'annotation';
  context: Context;
  /** Of the entries that shape it. */
  id: string;
  box: Box;
}

export interface Ink {
  paint: Paint;
  opacity: number;
}

export type Paint = Colour | Gradient | Pattern;

export interface Colour {
  kind: 'colour';
  /** `rgb` for the device's grey and RGB, which are given as RGB; otherwise a digest. */
  space: string;
  components: number[];
  /** From 0 to 255. A guess outside `rgb`, and unknown for spot colours. */
  rgb?: number[];
  /** Only in detail. */
  named?: NamedSpace;
}

/** A colour space as people know it. */
export interface NamedSpace {
  /** Such as `DeviceCMYK` or `Separation`. */
  family: string;
  /** The names of its spot colours. */
  inks: string[];
}

export interface Gradient {
  kind: 'gradient';
  id: string;
  matrix: Matrix;
}

export interface Pattern {
  kind: 'pattern';
  /** The first tile, where it lies on the page. */
  items: DisplayItem[];
  /** From one tile to the next across, and to the next down: two vectors. */
  steps: number[];
}

export interface Stroke extends Ink {
  /** As displayed, as are the dashes. */
  width: number;
  /** The width of a level line, and of an upright one. They differ if the page's axes are scaled differently. */
  widths: [level: number, upright: number];
  dash: number[];
  phase: number;
  cap: number;
  join: number;
  miterLimit: number;
}

/** What surrounds an item. Items that follow each other share the object. */
export interface Context {
  clip?: Clip;
  blend: string;
  softMasks: SoftMask[];
  /** Whatever else changes colours: transfer functions, and groups that are composited as a whole. */
  effects: string;
  /** What can change a pixel, but not the look. */
  hints: string;
  shown: Shown;
  layer?: string;
  /** The subtype of the annotation that it is part of. */
  annotation?: string;
  /** These two only in detail. What has no role is untagged. */
  role?: Role;
  press?: Press;
}

export type Role = 'tagged' | 'artifact';

/** What bears on a print, and not on a screen. */
export interface Press {
  overprint: { fill: boolean; stroke: boolean };
  /** Overprint mode 1. */
  keepsZeroInks: boolean;
  intent?: string;
  /** Stands for halftones, black generation and undercolour removal; empty if they are the device's. */
  separation: string;
}

export interface Clip {
  shape: Shape;
  outer?: Clip;
}

export interface SoftMask {
  /** Of how its items become opacity. */
  id: string;
  items: DisplayItem[];
}

/** Whether Poppler draws it, whether a viewer shows it, and whether it prints. */
export type Shown = Record<'drawn' | 'screen' | 'print', boolean>;

/** The value of a form field, which its appearance need not show. */
export interface Field {
  name: string;
  value: string;
  box: Box;
}
