import type { Box, Point, Size } from '../../model/box.js';
import type { PageImages, PagePair, TextRun, Verdict } from '../../model/report.js';
import type { Pair, Side } from '../../model/sides.js';
import type { FileResult } from '../../model/suite.js';
import type { Finding } from '../findings.js';
import type { Mark } from './marks.js';

/** What the HTML report's viewer is given: worded, printable, and with images by the id of their element. */
export interface ViewReport {
  outcome: string;
  status: 0 | 1 | 2;
  detail: string;
  /** What the run left out, if anything. */
  unjudged: string;
  subject: string;
  versions: string;
  suite: boolean;
  notes: string[];
  /** Most urgent first. */
  files: ViewFile[];
  /** Rarest first. Empty for a pair of which at most one page failed. */
  changes: ViewChange[];
  /** After a check of a baseline: the command that approves, before and after what it chooses. */
  approval: { start: string; options: string } | null;
}

export interface ViewChange {
  id: string;
  summary: string;
  /** Such as `60 files`. */
  reach: string;
  /** Files are given by their indexes. */
  places: { file: number; pages: string }[];
  example: Spot & { file: number };
}

export interface ViewFile {
  name: string;
  /** As JSON: what matches this file alone, in a config file. */
  globs: string;
  /** Its path, quoted for a shell. */
  operand: string;
  /** The ids of its changes, and whether accepting them all approves it. */
  changes: string[];
  approvable: boolean;
  firstPage?: string;
  verdict: FileResult['verdict'];
  detail: string;
  sections: { heading: string; findings: ViewFinding[] }[];
  pages: ViewPage[];
  /** Paragraphs. */
  text: ViewRun[][];
}

/** A place in a file, by indexes. A finding of -1 is none. */
export interface Spot {
  page: number;
  finding: number;
}

export interface ViewRun extends Pick<TextRun, 'kind' | 'text' | 'page' | 'move'> {
  link: Spot | null;
}

/** Its box is where the original's page would have it. */
export interface ViewMark extends Pick<Mark, 'box' | 'shape'> {
  side: Side;
  tone: Finding['tone'];
  owner: Spot;
}

export interface ViewWords extends Pair<string> {
  /** The unchanged words on either side. */
  before: string;
  after: string;
}

/** One page, or a run of passing pages of which there is the same to say. */
export interface ViewPage {
  first: number;
  last: number;
  numbers: Pair<number | null>;
  title: string;
  verdict: Verdict;
  pairing: PagePair['pairing'];
  /** Text flowed across it, so most of its pixels differ though little of it changed. */
  flowed: boolean;
  scores: string;
  findings: ViewFinding[];
  marks: ViewMark[];
  /** Only for a page that is shown: it did not pass, or has pictures. */
  size: Pair<Size | null> | null;
  /** `shift` is the translation applied to the candidate, in pixels. */
  images: (PageImages & { shift: Point }) | null;
}

export interface ViewFinding extends Pick<Finding, 'tone' | 'title' | 'box' | 'remarks'> {
  words: ViewWords[];
  /** On a page: the index of the page on which each side has it. */
  sides?: Pair<number | null>;
  /** In a section: where to see it, and whether it is a change that no page lists. */
  link?: Spot | null;
  counts?: boolean;
  place: string;
  colours: Pair<string> | null;
  closeUp: (Pair<string> & { box: Box }) | null;
}

/** Rows of pixels that a patch replaces in the image that it is based on. */
export type Band = Pick<Box, 'y' | 'height'>;
