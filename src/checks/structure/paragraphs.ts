import { flatten, item, lineOf, quoted, textOf } from '../../document/snapshot/item.js';
import { hasOwnValue, PARAGRAPH, RUN, type Span, spanOf } from '../../document/snapshot/spans.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { Section } from '../../model/structure.js';
import { type Key, link, pairAnywhere, pairInPlace } from './align.js';
import type { Edit } from './edits.js';
import type { Node } from './nodes.js';
import { describeHunk, findHunks, type Hunk, rankOf } from './redline.js';

type Format = Map<string, string>;

/** A stretch of the candidate's text, and how it is formatted on each side. */
interface Stretch extends Pair<Format> {
  span: Span;
}

const PLAIN: Format = new Map();

/**
 * Tells a Word paragraph's edits in its own terms: the words that changed, and the stretches that are formatted
 * otherwise. What only slid along with the text is no edit. `findEdits` gives the edits of the matched trees.
 */
export function withParagraphEdits(section: Section, root: Node, findEdits: () => Edit[]): Edit[] {
  const within = new Map<Node | undefined, Edit[]>();
  const all = flatten([root]);
  for (const original of all) {
    const candidate = original.partner;
    if (original.type !== PARAGRAPH || candidate?.type !== PARAGRAPH || original.treeId === candidate.treeId) continue;
    const nodes = { original, candidate };
    const texts = mapSides((side) => textOf(nodes[side].value));
    const hunks = findHunks(texts);
    matchMarks(nodes, texts, hunks);
    const worded = hunks.map(
      (hunk): Edit => ({ section, kind: 'changed', ...nodes, words: describeHunk(texts, hunk) }),
    );
    within.set(original, [...worded, ...formatEdits(section, nodes, texts, hunks)]);
    if (hunks.length > 0) original.value = candidate.value;
  }
  const edits = findEdits();
  if (within.size === 0) return edits;
  const order = new Map(all.map((node, index) => [node as Node | undefined, index]));
  const rank = ({ original }: Edit): number => order.get(original) ?? order.get(original?.parent) ?? order.size;
  return [...[...within.values()].flat(), ...edits].sort((a, b) => rank(a) - rank(b));
}

/** Pairs links, anchors and the like again, now that it is known where each place in the text went. */
function matchMarks(nodes: Pair<Node>, texts: Pair<string>, hunks: Hunk[]): void {
  const marks = mapSides((side) => nodes[side].children);
  const places = new Map<Node | undefined, string>();
  for (const side of SIDES) {
    const edited = hunks.map((hunk) => hunk[side]);
    for (const mark of marks[side])
      places.set(
        mark,
        spanOf(mark, texts[side])
          .map((end) => rankOf(end, edited))
          .join(),
      );
  }
  for (const mark of marks.original) {
    const { partner } = mark;
    if (!partner || !places.has(partner) || mark.children.length + partner.children.length > 0) continue;
    [mark.partner, partner.partner] = [undefined, undefined];
  }
  const look: Key<Node> = (mark) => `${mark.type} ${[...mark.attributes].filter(([key]) => key !== 'at')}`;
  pairAnywhere(marks, (mark) => `${places.get(mark)} ${look(mark)}`, link);
  pairAnywhere(marks, (mark) => `${places.get(mark)} ${mark.type}`, link);
  pairAnywhere(marks, look, link);
  pairInPlace(marks, (mark) => mark.type, link);
  for (const mark of hunks.length > 0 ? marks.original : []) {
    if (!mark.partner || places.get(mark) !== places.get(mark.partner)) continue;
    for (const slid of [mark, mark.partner]) {
      slid.attributes.delete('at');
      if (!hasOwnValue(slid)) slid.value = undefined;
    }
  }
}

function formatEdits(section: Section, nodes: Pair<Node>, texts: Pair<string>, hunks: Hunk[]): Edit[] {
  const runs = mapSides((side) => nodes[side].item.children.filter(({ type }) => type === RUN));
  const formats = mapSides((side) => {
    const each = new Array<Format>(texts[side].length).fill(PLAIN);
    for (const run of runs[side]) {
      each.fill(new Map([...run.attributes].filter(([key]) => key !== 'at')), ...spanOf(run, texts[side]));
    }
    return each;
  });
  const edit = (stretch: Stretch): Edit => {
    const value = quoted(texts.candidate.slice(...stretch.span));
    const sides = mapSides((side): Node => {
      const own = { ...item(RUN, value), attributes: stretch[side] };
      return { ...nodes[side], ...own, children: [], item: own, parent: nodes[side] };
    });
    return { section, kind: 'changed', ...sides, keys: differing(stretch).map(([key]) => key) };
  };
  const stretches = reformatted(formats, hunks);
  const lines = mapSides((side) => runs[side].map(lineOf).join('; '));
  if (stretches.length > 0 || hunks.length > 0 || lines.original === lines.candidate) return stretches.map(edit);
  // Only in a snapshot that was edited by hand can runs differ while the formatting does not.
  return [{ section, kind: 'changed', ...nodes, words: lines }];
}

/** Takes the format of each character. New words count only if they look like none that were in or beside their place. */
function reformatted(formats: Pair<Format[]>, hunks: Hunk[]): Stretch[] {
  const stretches: Stretch[] = [];
  let last = '';
  const compare = (original: Format, candidate: Format, place: number): void => {
    const stretch: Stretch = { original, candidate, span: [place, place + 1] };
    const [change, before] = [differing(stretch).join(), stretches.at(-1)];
    if (change === '') return;
    if (change === last && before?.span[1] === place) before.span[1]++;
    else stretches.push(stretch);
    last = change;
  };
  const at = { original: 0, candidate: 0 };
  for (const hunk of [...hunks, mapSides((side): Span => [formats[side].length, formats[side].length])]) {
    for (; at.candidate < hunk.candidate[0]; at.candidate++) {
      compare(formats.original[at.original++] ?? PLAIN, formats.candidate[at.candidate] ?? PLAIN, at.candidate);
    }
    const [start, end] = hunk.original;
    const nearby = [
      ...new Set(
        start < end ? formats.original.slice(start, end) : formats.original.slice(Math.max(0, start - 1), end + 1),
      ),
    ];
    for (; at.candidate < hunk.candidate[1]; at.candidate++) {
      const candidate = formats.candidate[at.candidate] ?? PLAIN;
      if (nearby.every((original) => differing({ original, candidate }).length > 0))
        compare(nearby[0] ?? PLAIN, candidate, at.candidate);
    }
    at.original = end;
  }
  return stretches;
}

function differing({ original, candidate }: Pair<Format>): [string, ...(string | undefined)[]][] {
  return [...new Set([...original.keys(), ...candidate.keys()])]
    .filter((key) => original.get(key) !== candidate.get(key))
    .map((key) => [key, original.get(key), candidate.get(key)]);
}
