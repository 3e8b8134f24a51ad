import { type Box, type Point, roundBox, roundPoints } from '../../../model/box.js';
import { type Cluster, cluster } from '../../../model/clusters.js';
import { describeWords } from '../../../model/describe-words.js';
import { quote } from '../../../model/printable.js';
import type { Region, RegionKind } from '../../../model/report.js';
import { mapSides, type Pair } from '../../../model/sides.js';
import type { Word } from '../../../model/words.js';
import { readOut } from '../../../text/lines.js';
import type { ShownDifference } from '../../evidence.js';

/** A region before it is worded. */
export interface Cause {
  kind: RegionKind;
  /** With both values, such as `font size 18 → 19 pt`. */
  title: string;
  box: Box;
  /** Where each side has its words. */
  boxes?: Pair<Box>;
  values?: Pair<string>;
  by?: Point;
  /** The words that it concerns. */
  words?: Word[];
  /** What it pushed along, or why it cannot be seen. */
  effects?: string[];
  identity?: string;
  /** For shapes that changed size: those that are more than a rule. */
  areas?: Box[];
  isLayout?: boolean;
  /** Its colours are to be read from the pixels. */
  needsColours?: boolean;
  /** How much wider it made its line, and whether it can have changed the number of lines. */
  widens?: boolean;
  heightens?: boolean;
}

export type Placed = ShownDifference & { box: Box };

/** More regions of one cause than a person wants to step through. */
export const MOST_OF_A_CAUSE = 8;
/** Moves that differ by less than this many points are one. */
export const SAME_MOVE = 0.4;
/** Things this many points apart, a word space or the gap between lines, are one region. */
const GAP = { x: 8, y: 5 };
const QUOTED_WORDS = 12;

/** Groups things by place, into no more than `most` groups: past that the gap widens. */
export function groupByPlace<T extends { box: Box }>(things: T[], most: number): Cluster<T>[] {
  let groups = cluster(things, GAP.x, GAP.y);
  for (let widen = 1.5; groups.length > most; widen *= 1.5) {
    groups = cluster(groups, GAP.x * widen, GAP.y * widen).map(({ box, members }) => ({
      box,
      members: members.flatMap((group) => group.members),
    }));
  }
  return groups;
}

export function isSameMove(a: Point, b: Point): boolean {
  return Math.hypot(a.x - b.x, a.y - b.y) <= SAME_MOVE;
}

export function spellMove({ x, y }: Point): string {
  const along = (points: number, forwards: string, backwards: string): string[] => {
    const distance = Math.round(Math.abs(points) * 10) / 10;
    return distance === 0 ? [] : [`${distance} pt ${points > 0 ? forwards : backwards}`];
  };
  return [...along(x, 'right', 'left'), ...along(y, 'down', 'up')].join(' and ') || 'slightly';
}

/** `near` is the text to quote if it has none of its own. */
export function toRegion(
  { kind, title, box, boxes, values, by, words = [], effects = [], identity, isLayout }: Cause,
  near?: string,
): Region {
  const inOrder = words.toSorted(
    (a, b) =>
      (a.spans?.[0]?.item ?? 0) - (b.spans?.[0]?.item ?? 0) || (a.spans?.[0]?.from ?? 0) - (b.spans?.[0]?.from ?? 0),
  );
  const own = readOut(inOrder.slice(0, QUOTED_WORDS)) + (words.length > QUOTED_WORDS ? ' …' : '');
  const isEdit = values !== undefined && ['text changed', 'added', 'removed'].includes(kind);
  const subject = isEdit
    ? title.includes('→')
      ? ''
      : describeWords(values, Infinity)
    : own
      ? quote(own)
      : near
        ? `near ${quote(near)}`
        : '';
  const detail = [subject, ...effects].filter(Boolean).join('; ');
  return {
    kind,
    box: roundBox(box),
    ...(boxes && { boxes: mapSides((side) => roundBox(boxes[side])) }),
    summary: detail ? `${title}: ${detail}` : title,
    cause: title,
    values: values ?? null,
    text: own || near || null,
    effects,
    ...(identity && { identity }),
    ...(isLayout && { is_layout: true }),
    moved_by: by ? { x: roundPoints(by.x), y: roundPoints(by.y) } : null,
    colours: kind === 'colour' && values?.original.startsWith('#') ? values : null,
    close_up: null,
  };
}
