import { rightOf } from '../../model/box.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { ASCENT } from './glyphs.js';
import type { Piece } from './pieces.js';
import { follows } from './upright.js';

/** Two pieces that stand for each other, and how far along their line the candidate's ends lie from the original's. */
export interface Link extends Pair<Piece> {
  start: number;
  end: number;
}

/** Points by which a space or a word must have changed to count. */
export const UNMOVED = 0.03;
/** TeX stretches the space after a full stop this many times as far as the others. */
const UNEVEN_SPACES = 3.2;
/** In ems: how far kerning moves a character against the next one, and against a space. */
const KERNING = { letter: 0.13, space: 0.06 };
/** A narrower gap, in ems, lies within a word. */
const NO_SPACE = 0.12;

/**
 * A pair of matches and the pieces that their length pushed, from the left, as a left-aligned, right-aligned, centred or
 * justified line would move them. `lines` are the pieces on the matches' line. Null if none of these explains it.
 */
export function explainPush(seed: Pair<Piece>, lines: Pair<Piece[]>, slack: number): Link[] | null {
  if (!isLevel(seed, slack)) return null;
  const beside = (from: Pair<Piece>, step: number): Link | undefined => {
    const { original, candidate } = mapSides((side) => lines[side][lines[side].indexOf(from[side]) + step]);
    const next = original && candidate && link({ original, candidate });
    return next && areAlike(next) && isLevel(next, slack) ? next : undefined;
  };
  const around = (goesOn: (left: Link, right: Link, next: Link) => boolean): Link[] => {
    const links = [link(seed)];
    for (let next = beside(seed, -1); next && goesOn(next, links[0] as Link, next); next = beside(next, -1))
      links.unshift(next);
    for (let next = beside(seed, 1); next && goesOn(links.at(-1) as Link, next, next); next = beside(next, 1))
      links.push(next);
    return links;
  };

  const phrase = around((left, right) => SIDES.every((side) => follows(left[side], right[side])));
  if (isJustified(phrase, slack)) return phrase;
  // A loose line has spaces as wide as a tab.
  const line = around(() => true);
  if (line.length > phrase.length && isJustified(line, slack)) return line;
  // Small changes add up along a line, and must stay small together.
  const strayed = { left: 0, right: 0 };
  const rigid = around((left, right, next) => {
    const [way, kerning] = [next === left ? 'left' : 'right', kerningBetween(left, right)] as const;
    const wider = right.start - left.end;
    if (Math.max(Math.abs(left.end), Math.abs(right.start)) <= UNMOVED) return false;
    if (Math.abs(wider) > slack + kerning) return false;
    if (kerning === 0) strayed[way] += wider;
    return Math.abs(strayed[way]) <= slack;
  });
  const [start, end] = endsOf(rigid);
  return Math.min(Math.abs(start), Math.abs(end), Math.abs(start + end) / 2) <= slack ? rigid : null;
}

export function link({ original, candidate }: Pair<Piece>): Link {
  const [start, end] = [candidate.box.x - original.box.x, rightOf(candidate.box) - rightOf(original.box)];
  return { original, candidate, start, end };
}

/** Whether they are matches that read differently. Equal ones are compared like any other text. */
export function isReplaced({ original, candidate }: Pair<Piece>): boolean {
  const textOf = ({ parts }: Piece): string => parts.map(({ text }) => text).join('');
  return original.sources.length > 0 && textOf(original) !== textOf(candidate);
}

/** Both are matches of one pattern, or neither is a match. */
export function areAlike({ original, candidate }: Pair<Piece>): boolean {
  if (original.sources.length + candidate.sources.length === 0) return true;
  const restOf = ({ rest }: Piece): string => rest.map(({ text }) => text).join(' ');
  const shareSource = original.sources.some((source) => candidate.sources.includes(source));
  return shareSource && restOf(original) === restOf(candidate);
}

/** Writers change a font's ascent and descent, so a box without glyphs tells its baseline only roughly. */
function isLevel({ original, candidate }: Pair<Piece>, slack: number): boolean {
  const baseline = ({ box }: Piece): number => box.y + ASCENT * box.height;
  const doubt = original.glyphs[0] && candidate.glyphs[0] ? 0 : Math.abs(original.box.height - candidate.box.height);
  return Math.abs(baseline(original) - baseline(candidate)) <= slack + doubt;
}

function kerningBetween(left: Link, right: Link): number {
  const hasOther = (link: Link, at: number): boolean =>
    isReplaced(link) && link.original.text.at(at) !== link.candidate.text.at(at);
  if (!(hasOther(left, -1) || hasOther(right, 0)) || !follows(left.original, right.original)) return 0;
  return left.original.box.height * (isSpaced(left, right) ? KERNING.space : KERNING.letter);
}

function isSpaced({ original: left }: Link, { original: right }: Link): boolean {
  return right.box.x - rightOf(left.box) > NO_SPACE * left.box.height;
}

/** Both ends stayed, and all spaces took a like share of what the matches gained or lost. */
function isJustified(links: Link[], slack: number): boolean {
  const growth = links.reduce((sum, each) => sum + (isReplaced(each) ? each.end - each.start : 0), 0);
  const joints = links.slice(1).map((right, index) => {
    const left = links[index] as Link;
    const share = (left.end - right.start) * Math.sign(growth);
    const uneven = /[.,:;!?]\W*$/.test(left.original.text) ? UNEVEN_SPACES : 1;
    return { share, uneven, spaced: isSpaced(left, right), play: slack + kerningBetween(left, right) };
  });
  const shares = joints
    .flatMap(({ share, spaced, uneven }) => (spaced && uneven === 1 ? share : []))
    .sort((a, b) => a - b);
  const usual = shares[Math.floor((shares.length - 1) / 2)] ?? 0;
  const isEven = joints.every(({ share, uneven, spaced, play }) =>
    spaced ? share >= usual / uneven - play && share <= usual * uneven + play : Math.abs(share) <= play,
  );
  return usual > UNMOVED && isEven && endsOf(links).every((end) => Math.abs(end) <= slack);
}

function endsOf(links: Link[]): [number, number] {
  return [(links[0] as Link).start, (links.at(-1) as Link).end];
}
