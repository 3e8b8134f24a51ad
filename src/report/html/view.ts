import type { Box, Point, Size } from '../../model/box.js';
import type { PageImages, PagePair, Verdict } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';
import type { FileResult } from '../../model/suite.js';
import type { Finding } from '../findings.js';

/** What the HTML report's viewer is given: worded, printable, and with images by the id of their element. */
export interface ViewReport {
  outcome: string;
  status: 0 | 1 | 2;
  detail: string;
  subject: string;
  versions: string;
  suite: boolean;
  notes: string[];
  /** Most urgent first. */
  files: ViewFile[];
}

export interface ViewFile {
  name: string;
  verdict: FileResult['verdict'];
  detail: string;
  sections: { heading: string; findings: ViewFinding[] }[];
  pages: ViewPage[];
}

/** One page, or a run of passing pages of which there is the same to say. */
export interface ViewPage {
  first: number;
  last: number;
  title: string;
  verdict: Verdict;
  pairing: PagePair['pairing'];
  scores: string;
  findings: ViewFinding[];
  /** Only for a page that did not pass. */
  size: Pair<Size | null> | null;
  /** `shift` is the translation applied to the candidate, in pixels. */
  images: (PageImages & { shift: Point }) | null;
}

export interface ViewFinding extends Pick<Finding, 'tone' | 'title' | 'box' | 'words' | 'remarks'> {
  place: string;
  colours: Pair<string> | null;
  closeUp: (Pair<string> & { box: Box }) | null;
}

/** Rows of pixels that a patch replaces in the image that it is based on. */
export type Band = Pick<Box, 'y' | 'height'>;
