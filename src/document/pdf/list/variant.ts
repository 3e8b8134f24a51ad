// A new date leaves most of a page's content as it was, byte for byte. With equal resources, that part is run once.

import { isDeepStrictEqual } from 'node:util';
import type { Pair } from '../../../model/sides.js';
import type { DisplayItem } from '../../display-list.js';
import { glyphRun, goesOnWith, sliceRun } from '../../glyph-run.js';
import type { Frame } from '../content/frame.js';
import { ContentLexer } from '../content/lexer.js';
import { copyOf, initialState, type Scope } from '../content/state.js';
import type { Recorder } from './recorder.js';
import type { Sheet } from './sheet.js';

const BEGIN_TEXT = 'BT';
/** How many bytes are compared at a time, in turn. */
const STRIDES = [4096, 256, 16, 1];

/** All that decides how content goes on from the start of a text object, where the text matrix is new. */
interface Checkpoint {
  frame: Frame;
  sheet: Sheet;
}

/** Where two contents may part, and where each may meet the other again, as positions of the lexer. */
interface Edit {
  parting?: number;
  meeting?: Pair<number>;
}

/**
 * Runs the original's content on the recorder's sheet. Gives the function that runs the candidate's, on a new sheet,
 * which holds only if the original's has no gap or damage: those cannot be traced to a part of the content.
 */
export function runWithVariant(recorder: Recorder, contents: Pair<Buffer[]>, scope: Scope): () => void {
  const { interpreter, sheet } = recorder;
  const { parting, meeting } = findEdit(contents);
  const lexer = new ContentLexer(contents.original);
  const { start, end } = interpreter.within(interpreter.frameOf(scope, initialState(scope)), (frame) => {
    const start = parting === undefined ? undefined : runUpTo(parting, recorder, lexer, frame);
    const end = meeting && runUpTo(meeting.original, recorder, lexer, frame);

    interpreter.follow(lexer, frame);
    return { start, end };
  });
  const rest = {
    items: end ? paintedSince(end.sheet.items, sheet.items) : [],
    fonts: [...sheet.fonts],
    harmless: [...sheet.harmless],
  };

  return () => {
    const skipped = start && parting ? parting : 0;
    const own = new ContentLexer(withoutFirst(contents.candidate, skipped));
    recorder.startPage(start?.sheet);
    interpreter.within(start?.frame ?? interpreter.frameOf(scope, initialState(scope)), (frame) => {
      const { sheet } = recorder;
      const reached = end && meeting && runUpTo(meeting.candidate - skipped, recorder, own, frame);

      if (!reached || !goOnAlike(end, reached)) return interpreter.follow(own, frame);
      sheet.items = joined(sheet.items, rest.items);
      for (const font of rest.fonts) sheet.fonts.add(font);
      for (const message of rest.harmless) sheet.harmless.add(message);
    });
  };
}

/** Undefined unless a text object plainly begins there: its letters may also be part of a string or an image. */
function runUpTo(position: number, recorder: Recorder, lexer: ContentLexer, frame: Frame): Checkpoint | undefined {
  if (lexer.position >= position) return undefined;
  recorder.interpreter.follow(lexer, frame, position);
  const isThere = lexer.position === position && lexer.text() === BEGIN_TEXT;
  if (!isThere || lexer.imageStart > 0 || !frame.path.isEmpty || frame.clips) return undefined;
  const { scope, state, saved, inText, marks, leniency } = frame;
  const copy = recorder.interpreter.frameOf(scope, copyOf(state));
  Object.assign(copy, { saved: saved.map(([each, matrix]) => [copyOf(each), matrix]), inText, marks, leniency });
  return { frame: copy, sheet: recorder.sheet.copy() };
}

function goOnAlike(a: Checkpoint, b: Checkpoint): boolean {
  const decisive = ({ frame, sheet }: Checkpoint): unknown[] => [
    [frame.state, frame.saved, frame.marks, frame.leniency],
    [sheet.around, sheet.outer, sheet.groups, sheet.fonts.size],
  ];
  // The runs that one text stands for know each other by one object, which the two sides do not share.
  if (a.sheet.around.actual || ![...a.sheet.fonts].every((font) => b.sheet.fonts.has(font))) return false;
  return isDeepStrictEqual(decisive(a), decisive(b));
}

/** The last run may have grown since. */
function paintedSince(before: DisplayItem[], now: DisplayItem[]): DisplayItem[] {
  const [last, grown] = [before.at(-1), now[before.length - 1]];
  const hasGrown = last?.kind === 'glyphs' && grown?.kind === 'glyphs' && grown.glyphs.length > last.glyphs.length;
  return [...(hasGrown ? [sliceRun(grown, last.glyphs.length)] : []), ...now.slice(before.length)];
}

function joined(head: DisplayItem[], tail: DisplayItem[]): DisplayItem[] {
  const [last, next] = [head.at(-1), tail[0]];
  if (next?.kind !== 'glyphs' || !goesOnWith(last, next)) return head.concat(tail);
  const run = glyphRun(last, last.glyphs.concat(next.glyphs), last.places.concat(next.places));
  return head.slice(0, -1).concat(run, tail.slice(1));
}

/** Only where just one stream differs. */
function findEdit({ original, candidate }: Pair<Buffer[]>): Edit {
  if (original.length !== candidate.length) return {};
  const [index, another] = [...original.keys()].filter((at) => !original[at]?.equals(candidate[at] as Buffer));
  if (index === undefined || another !== undefined) return {};
  const [a, b] = [original[index] as Buffer, candidate[index] as Buffer];
  const shorter = Math.min(a.length, b.length);
  const head = countEqual(shorter, (from, to) => a.compare(b, from, to, from, to) === 0);
  const tail = countEqual(
    shorter - head,
    (from, to) => a.compare(b, b.length - to, b.length - from, a.length - to, a.length - from) === 0,
  );
  // The byte after an operator ends it, and so must be equal too.
  const last = a.subarray(0, Math.max(head - 1, 0)).lastIndexOf(BEGIN_TEXT);
  const next = a.indexOf(BEGIN_TEXT, a.length - tail);
  const offset = original.slice(0, index).reduce((sum, part) => sum + part.length, BEGIN_TEXT.length);
  return {
    parting: last < 0 ? undefined : offset + last,
    meeting: next < 0 ? undefined : { original: offset + next, candidate: offset + next + b.length - a.length },
  };
}

function countEqual(most: number, areEqual: (from: number, to: number) => boolean): number {
  let count = 0;
  for (const step of STRIDES) while (count + step <= most && areEqual(count, count + step)) count += step;
  return count;
}

function withoutFirst(parts: Buffer[], bytes: number): Buffer[] {
  let left = bytes;
  return parts.map((part) => {
    const rest = part.subarray(left);
    left = Math.max(left - part.length, 0);
    return rest;
  });
}
