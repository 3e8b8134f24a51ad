import {
  type Box,
  bottomOf,
  boundsOf,
  boxFromEdges,
  centreOf,
  clip,
  overlaps,
  type Point,
  rightOf,
  translate,
} from '../model/box.js';
import type { Pair, Side } from '../model/sides.js';

/** What to take out of a page's pixels before they are compared. */
export interface PixelMasks {
  /** Slid first, each within its own side's frame. */
  slides: Slide[];
  /** Then skipped on both sides; in the original's coordinates. */
  blanks: Box[];
}

/** The quarter turns, clockwise, by which a line of text runs away from left to right. */
export type Turn = 0 | 1 | 2 | 3;

/**
 * Words that masked text of another length pushed along their line. They slide back towards that text, so that they
 * cover nothing but masked pixels, and the background closes up behind them.
 */
export interface Slide {
  side: Side;
  turn: Turn;
  /** Upright, as are the steps. */
  box: Box;
  steps: Step[];
}

/** From this place to the next step, a line shows what lay `by` points further back. */
export interface Step {
  from: number;
  by: number;
}

/** A stretch of a line with matches of `--ignore-text`, as its words describe it. All is upright, and without `offset`. */
export interface MaskedLine {
  turn: Turn;
  /** How far the whole of the candidate's page lies from the original's. */
  offset: Point;
  /** The matches and the words that they pushed. */
  boxes: Pair<Box>;
  matches: PairedMatch[];
  /** None if the matches moved in a way that their length does not explain. */
  steps: Pair<Step[]> | null;
  pushesWords: boolean;
  /** The spaces that the steps narrow in a justified line. */
  spaces: Pair<Box>[];
}

export interface PairedMatch {
  boxes: Pair<Box>;
  /** Where it lies once both sides have slid. */
  box: Box;
  /** For an end inside a word, how far off its place may be; null at the end of a word. */
  uncertainty: { start: number | null; end: number | null };
}

export const NO_MASKS: PixelMasks = { slides: [], blanks: [] };

/** Turns a box about the origin, so that text of this turn runs from left to right. */
export function upright(box: Box, turn: number): Box {
  return turn % 4 === 0 ? box : upright(boxFromEdges(box.y, -rightOf(box), bottomOf(box), -box.x), turn - 1);
}

export function onPage(box: Box, turn: Turn): Box {
  return upright(box, 4 - turn);
}

/** Widens a box that was found after sliding, so that it also covers where its content is on each page. */
export function withPlacesBeforeSlides(box: Box, { slides }: PixelMasks): Box {
  const places = slides.flatMap(({ turn, box: line, steps }) => {
    const turned = upright(box, turn);
    if (!overlaps(turned, line)) return [];
    const { by = 0 } = steps.findLast(({ from }) => from <= centreOf(turned).x) ?? steps[0] ?? {};
    return onPage(translate(clip(turned, line), { x: -by, y: 0 }), turn);
  });
  return boundsOf([box, ...places]);
}

/** How far any pixel slides, across and down the page. */
export function reachOf({ slides }: PixelMasks): Point {
  const along = (axis: number): number =>
    slides
      .flatMap(({ turn, steps }) => (turn % 2 === axis ? steps : []))
      .reduce((most, { by }) => Math.max(most, Math.abs(by)), 0);
  return { x: along(0), y: along(1) };
}
