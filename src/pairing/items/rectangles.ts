import type { Stroke } from '../../document/display-list.js';
import { isSquare, SLANT } from '../../document/shapes.js';
import { type Box, boxFromEdges, type Point } from '../../model/box.js';
import { lengthOf, segmentsOf } from '../../model/polylines.js';

const [BUTT, ROUND] = [0, 1];
const MITRE = 0;

export interface Rule {
  box: Box;
  /** Whether its ends are other than square. */
  ends?: string;
  /** Where its dashes begin, and how far into their pattern. */
  dashesFrom?: Point & { phase: number };
}

/** A stroke as one rectangle for each stretch, if all are level or upright. */
export function rulesOf(points: number[], closed: boolean, stroke: Stroke): Rule[] | undefined {
  const segments = segmentsOf([points]).filter((segment) => lengthOf(segment) > SLANT);
  if (segments.length === 0 || !segments.every(isSquare)) return undefined;
  const { widths, cap, join, miterLimit, dash } = stroke;
  const corner = join === MITRE && miterLimit >= Math.SQRT2 ? '' : join === ROUND ? 'round join' : 'bevel join';
  let { phase } = stroke;
  return segments.map((segment, index) => {
    const [x = 0, y = 0, toX = 0, toY = 0] = segment;
    const isLevel = Math.abs(toY - y) <= SLANT;
    const [across, along] = isLevel ? widths : [widths[1], widths[0]];
    const joins = [closed || index > 0, closed || index < segments.length - 1];
    const [before = 0, after = 0] = joins.map((joined) => (joined || cap !== BUTT ? along / 2 : 0));
    const [start, end] = isLevel ? [x, toX] : [y, toY];
    const [from, to] = start < end ? [start - before, end + after] : [end - after, start + before];
    const box = isLevel
      ? boxFromEdges(from, y - across / 2, to, y + across / 2)
      : boxFromEdges(x - across / 2, from, x + across / 2, to);
    const capped = dash.length > 0 ? `cap ${cap}` : cap === ROUND && joins.includes(false) ? 'round cap' : '';
    const dashesFrom = dash.length > 0 ? { x, y, phase } : undefined;
    phase += lengthOf(segment);
    return { box, ends: capped + (joins.includes(true) ? corner : ''), dashesFrom };
  });
}
