import type { Answer } from '../model/answer.js';
import type { Box, Size } from '../model/box.js';
import type { FrameFile, FrameFormat, Rows } from '../model/frames.js';
import type { PdfFile } from '../model/input.js';
import type { Check } from '../model/options.js';
import type { PagePair, Problem } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import type { Pair, Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import type { DisplayList } from './display-list.js';

/** One side of a comparison: a PDF, a Word file, or what a baseline kept of one. Pages count from 1. */
export interface Document {
  name: string;
  /** Each page's size as displayed, in points; null where it was not kept. */
  pages: (Size | null)[];
  /** Points by which those sizes may be off. */
  sizeError: number;
  /** Rejects if some of the document cannot be shown at all, so that its pages would prove nothing. */
  checkWhole(): Promise<void>;
  /** For each pair of this document's page and the other's: is it proven that they are drawn alike? */
  samePages(other: Document, pairs: Pair<number>[]): Promise<boolean[]>;
  /** A page that cannot be drawn costs only itself. The caller must `discard` the drawings. */
  draw(first: number, count: number, options: DrawOptions): Promise<Answer<Drawing>[]>;
  /** As Poppler reads them. */
  words(first: number, count: number): Promise<Answer<Word[]>[]>;
  inspect(page: number): Promise<Answer<PageFacts>>;
  /** For pairs of pages of one size, whose lists then share their equal items. Without an answer, each must be asked alone. */
  inspectWith?(other: Document, pairs: Pair<number>[]): Promise<(Pair<PageFacts> | undefined)[]>;

  /** In the newest format, unless an older `version` is asked for. `checks` say whether it needs the layout. */
  snapshot(version?: number, checks?: readonly Check[]): Promise<Answer<string>>;
  /** Set if the snapshot was stored, and so cannot be had in another version. */
  snapshotVersion?: number;
}

/** A PDF or a Word file, as opposed to what a baseline kept of one. */
export interface SourceDocument extends Document {
  file: PdfFile;
  /** Rejects where `snapshot` answers that it cannot tell. */
  takeSnapshot(version?: number, checks?: readonly Check[]): Promise<string>;
}

/** Two open documents, and what their opening found. */
export interface OpenPair {
  documents: Pair<Document>;
  /** With the checks that suit the files' kind, where none were chosen. */
  settings: Settings;
  /** The Word files that both documents were converted from. It is their structure that is compared. */
  sources?: Pair<Document>;
  notes?: string[];
  problems?: Problem[];
}

export interface DrawOptions {
  dpi: number;
  format: FrameFormat;
  /** Only this part of each page, in pixels. */
  slice?: Box;
  /** Only these rows of each page, which then stand for its whole frame. The pages must be of one size. */
  band?: Rows;
}

export interface Drawing {
  frame: FrameFile;
  messages: Message[];
}

/** What the renderer said of a page. */
export interface Message {
  text: string;
  /** What to do, or null if the message is harmless. */
  mend: string | null;
}

/** What a page's objects say of it. */
export interface PageFacts {
  /** A baseline keeps none. */
  list?: DisplayList;
  /** Sentences on content that Poppler loses silently. */
  damage: string[];
  /** Messages of Poppler's that mostly tell of a loss, and whose cause on this page is known to lose nothing. */
  harmless?: string[];
  fonts: PageFonts;
}

export interface PageFonts {
  /** The names of the fonts in use that are not embedded. */
  substituted: string[];
  /** False if there may be more. */
  complete: boolean;
  /** A Type 3 font takes its resources from the page, so its glyphs may differ from page to page. */
  borrowsResources: boolean;
}

export function sizeOn(side: Side, pair: PagePair, documents: Partial<Pair<Document>>): Size | null {
  return documents[side]?.pages[(pair[`${side}_page`] ?? 0) - 1] ?? null;
}
