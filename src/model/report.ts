import type { Box, Point, Size } from './box.js';
import type { Check, Rule } from './options.js';
import { both, type Pair } from './sides.js';
import type { StructureChange } from './structure.js';

export const SCHEMA_VERSION = 1;

/** The result of comparing two PDFs. It is plain data: the library returns it and `--json` writes it. */
export interface Report {
  schema_version: number;
  tool_version: string;
  poppler_version: string;
  /** The path as given. */
  original: string;
  candidate: string;
  /** The original's page count. */
  pages: number;
  page_counts: Pair<number>;
  /** True exactly when the exit status is 0, and when `summary.failed_pages` is 0. */
  passed: boolean;
  /** The first check that proved a difference. Null with `passed` false means "could not tell". */
  level: Check | null;
  parameters: Parameters;
  summary: Summary;
  results: PageResult[];
  /** Differences and unknowns that belong to no single page, such as unequal page counts. */
  problems: Problem[];
  /** Where text crossed pages or moved: the words that changed when the document is read as one text. */
  document_text_changes: DocumentTextChange[];
  /** Passages that stand elsewhere in that text. */
  document_text_moves?: TextMove[];
  /** The text of the pages that differ, with its edits. Present when a report needs pictures. */
  running_text?: Paragraph[];
  structure_changes: StructureChange[];
  notes: string[];
  /** Which part of the pages this report covers, if not all. */
  shard: Shard | null;
  /** Absent from the files of a suite, which has one list for all, and from the reports of version 0.1.0. */
  changes?: Change[];
  /** Present if the run left something out. */
  unjudged?: Unjudged;
}

/** One cause, wherever it shows. */
export interface Change {
  /** The same in every run. */
  id: string;
  kind: (typeof CHANGE_KINDS)[number];
  /** Of the first place that has it. */
  summary: string;
  files: { name: string; pages: number[] }[];
}

export interface Unjudged {
  /** Those that `--fail-fast` did not reach. */
  files: number;
  /** Of the other files. */
  pages: number;
}

export interface Parameters {
  dpi: number;
  jobs: number;
  tile: number;
  blur: number;
  align: number;
  ssim: number;
  ssim_blur: number;
  local_p01: number;
  local_threshold: number;
  max_bad_fraction: number;
  rule: AppliedRule;
  tolerance: number;
  checks: Check[];
}

/** Tightened thresholds make a page meet the `ssim` rule as well. */
export type AppliedRule = Rule | 'perceptual+ssim';

export interface Summary {
  identical_pages: number;
  /** Includes the identical pages. */
  passed_pages: number;
  /** Pages that did not pass, errors included, plus one for each document-wide problem. */
  failed_pages: number;
  error_pages: number;
}

export interface Problem {
  /** The check that proved it, or null when the comparison could not tell. */
  level: Check | null;
  message: string;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
  /** Stands for the options and file names that all shards of one run must share. */
  digest?: string;
}

export type Verdict = 'PASS' | 'FAIL' | 'FAIL(size)' | 'ERROR';

/** Null where the pages could not be laid over each other. */
export interface Scores {
  ssim: number | null;
  ssim_blur: number | null;
  local_p01: number | null;
  local_min: number | null;
  local_bad_fraction: number | null;
}

export type FullScores = Record<keyof Scores, number>;

export const PERFECT_SCORES: FullScores = { ssim: 1, ssim_blur: 1, local_p01: 1, local_min: 1, local_bad_fraction: 0 };

/** Which page of each document a result is about. */
export interface PagePair {
  original_page: number | null;
  candidate_page: number | null;
  /** `reflowed`: it holds the same running text as before, broken into pages differently. */
  pairing: 'paired' | 'inserted' | 'removed' | 'moved' | 'reflowed';
}

/** Undefined unless both sides have a page. */
export function pagesOf(pair: PagePair): Pair<number> | undefined {
  return both((side) => pair[`${side}_page`]);
}

export interface PageResult extends PagePair, Scores {
  /** The page's number in the original; for an inserted page, in the candidate. */
  page: number;
  identical: boolean;
  /** The translation applied to the candidate, in pixels. */
  shift_x: number;
  shift_y: number;
  verdict: Verdict;
  /** The first check that failed on this page. */
  level: Check | null;
  /** Why the verdict is not `PASS`, where regions and changed words do not say it. */
  reason: string | null;
  /** As displayed, in points. */
  size: Pair<Size | null>;
  regions: Region[];
  text_changes: TextChange[];
  /** Text flowed or moved here, so its words were compared as part of the document's. */
  in_flow?: boolean;
  /** For an inserted or removed page: a digest of what it draws. */
  identity?: string;
  masks: AppliedMask[];
  notes: string[];
  /** Present on pages that did not pass, when a report needs pictures. */
  images: PageImages | null;
}

export const REGION_KINDS = [
  'text changed',
  'added',
  'removed',
  'font',
  'font size',
  'colour',
  'line',
  'shape',
  'image',
  'rewrapped',
  'moved',
  'changed',
] as const;

export const CHANGE_KINDS = ['not compared', 'file', 'page', ...REGION_KINDS, 'structure'] as const;

export type RegionKind = (typeof REGION_KINDS)[number];

/** One change, named by its cause. The optional fields are absent from the reports of version 0.1.0. */
export interface Region {
  kind: RegionKind;
  box: Box;
  /** Where each side has the words that it concerns, if `box` spans two places. */
  boxes?: Pair<Box>;
  /** All of the below as one sentence. */
  summary?: string;
  /** What happened, such as `font size 18 → 19 pt`. */
  cause?: string;
  /** The words, or the property, before and after. */
  values?: Pair<string> | null;
  /** The text that it concerns, or is nearest to. */
  text?: string | null;
  /** What it pushed along, or why the pictures do not show it. */
  effects?: string[];
  /** A digest of what `cause` and `values` leave unsaid, such as which image it is. */
  identity?: string;
  /** For a shape that changed size: it is a rule, or a frame or background of words. */
  is_layout?: boolean;
  /** For `moved`: how far, in points, right and down. */
  moved_by: Point | null;
  /** For `colour`: the ink on each side, as `#rrggbb`. */
  colours: Pair<string> | null;
  /** PNG files of the region and its surroundings (`box`), drawn sharper than the page. */
  close_up: (Pair<string> & { box: Box }) | null;
}

/** Words on one line. */
export interface WordPlace {
  page: number;
  box: Box;
}

/** Where changed words are. Absent from the reports of version 0.1.0. */
export interface WordSetting {
  /** The unchanged words on either side. */
  context?: { before: string; after: string };
  /** Line by line. Empty on the side that lacks the words. */
  places?: Pair<WordPlace[]>;
  /** For added or removed words: a box without width where the other side would have them. */
  gap?: WordPlace;
}

export interface TextChange extends WordSetting {
  /** Empty for added words. */
  original: string;
  /** Empty for removed words. */
  candidate: string;
  box: Box;
  /** False where the words differ but look the same, as with an OCR layer. */
  fails: boolean;
}

export interface DocumentTextChange extends WordSetting {
  original: string;
  candidate: string;
  original_page: number | null;
  candidate_page: number | null;
  /** On the candidate's page; for removed words, on the original's. */
  box: Box;
  /** The `id` of the moved passage that it lies in. */
  move?: number;
}

export interface TextMove extends Required<Omit<WordSetting, 'gap'>> {
  /** From 1. */
  id: number;
  /** As the candidate has it. Its `context` is that of its new place. */
  text: string;
}

export interface Paragraph {
  /** Their texts are joined with spaces. */
  runs: TextRun[];
}

export const RUN_KINDS = ['kept', 'inserted', 'deleted', 'moved away', 'moved here'] as const;

/** Words of one page. Those that were deleted or moved away are placed in the original, all others in the candidate. */
export interface TextRun extends WordPlace {
  kind: (typeof RUN_KINDS)[number];
  text: string;
  /** The `id` of the moved passage that it is part of, or an edit in. */
  move?: number;
}

export interface AppliedMask {
  /** The value of the `--ignore` or `--ignore-text` option that made it. */
  source: string;
  box: Box;
  /** For `--ignore-text`: what it matched. */
  text: Pair<string> | null;
}

/** Paths of PNG files. They live in the run's temporary folder, unless a shard keeps them beside its report. */
export interface PageImages {
  dpi: number;
  original: string | null;
  candidate: string | null;
  ssim_map: string | null;
  /** For the diff PDF: the PDF that holds the page shown. It is never stored. */
  source?: string;
}

/** 0 alike, 1 different, 2 could not tell. A proven difference outranks an unknown. */
export function exitStatus(result: { passed: boolean; level: Check | null }): 0 | 1 | 2 {
  if (result.passed) return 0;
  return result.level === null ? 2 : 1;
}
