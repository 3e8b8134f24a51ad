import { areaOf, type Box, boundsOf, type Size } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import { groupBy } from '../../../model/groups.js';
import { plural, printable } from '../../../model/printable.js';
import type { RegionKind } from '../../../model/report.js';
import { mapSides, SIDES, type Side } from '../../../model/sides.js';
import { type Change, ROUNDING } from '../../../pairing/items/change.js';
import { type Difference, isLone } from '../../../pairing/items/difference.js';
import { isLine, type Mark } from '../../../pairing/items/marks.js';
import { isReplacement, type WordChange } from '../../../pairing/words.js';
import { splitLines } from '../../../text/lines.js';
import type { ShownDifference } from '../../evidence.js';
import { type Cause, groupByPlace, spellMove } from './cause.js';
import { withMoves } from './moves.js';

/** More regions of one cause than a person wants to step through. */
const MOST_OF_A_CAUSE = 8;
const MOST_EDITS = 100;
/** An image on this share of a page is a scan, unless it changed in as large a share of itself. */
const SCAN = 0.4;

type Placed = ShownDifference & { box: Box };

/** Names the cause of each difference that shows. `edits` are the page's changed words, which an image may show too. */
export function describeDifferences(
  shown: ShownDifference[],
  unexplained: Box[],
  page: Size,
  edits: WordChange[] = [],
): Cause[] {
  const placed = shown.map((difference): Placed => ({ ...difference, box: boundsOf(difference.boxes) }));
  const groups = groupBy(placed, (difference) => {
    if (isScan(difference, page) || (difference.redrawn && isLone(difference) && !isWorded(difference)))
      return 'redrawn';
    return difference.edit
      ? 'edit'
      : isLone(difference)
        ? 'lone'
        : changesOf(difference).length > 0
          ? 'changed'
          : 'moved';
  });
  const causes = [
    ...describeEdits(groups.get('edit') ?? []),
    ...describeLone(groups.get('lone') ?? []),
    ...describeChanged(groups.get('changed') ?? []),
    ...describeRedrawn(groups.get('redrawn') ?? [], unexplained, page, edits),
  ];
  return withMoves(causes, groups.get('moved') ?? []);
}

/** Words that are gone from under an image, or that outlines took the place of, may only be drawn another way. */
function isWorded({ edit, seenAt, box }: Placed): boolean {
  return edit !== undefined && seenAt.length > 0 && areaOf(boundsOf(seenAt)) > areaOf(box) / 2;
}

function isScan({ marks, changes, moved, seenAt, box }: Placed, page: Size): boolean {
  const isReplaced =
    marks.original[0]?.kind === 'image' &&
    !moved &&
    changes.length > 0 &&
    changes.every(({ weight }) => weight === 'unsure');
  return (
    isReplaced &&
    areaOf(box) > SCAN * areaOf(page) &&
    seenAt.length > 0 &&
    groupByPlace(
      seenAt.map((each) => ({ box: each })),
      Infinity,
    ).reduce((sum, group) => sum + areaOf(group.box), 0) <
      SCAN * areaOf(box)
  );
}

/** What is unsure is named only where nothing else could have changed the pixels. */
function changesOf({ changes, moved }: Difference): Change[] {
  const certain = changes.filter(
    ({ weight, kind, values }) => weight !== 'unsure' || kind === 'image' || (kind === 'font' && values),
  );
  return certain.length > 0 || moved
    ? certain.filter(({ kind }) => kind !== 'moved' || certain.length === 1)
    : changes.slice(0, 1);
}

function describeEdits(differences: Placed[]): Cause[] {
  if (differences.length > MOST_EDITS)
    return groupByPlace(differences, MOST_OF_A_CAUSE).map(({ box }) => ({
      kind: 'text changed',
      title: 'text changed',
      box,
    }));
  return differences.map(({ edit, box }) => describeEdit(edit as WordChange, box));
}

function describeEdit({ original, candidate, words }: WordChange, box: Box): Cause {
  const kind = original === '' ? 'added' : candidate === '' ? 'removed' : 'text changed';
  const widths = mapSides((side) => words[side].reduce((sum, word) => sum + word.box.width, 0));
  const lines = mapSides((side) => splitLines(words[side]).length);
  const widens = Math.abs(widths.original - widths.candidate) > ROUNDING;
  return {
    kind,
    title: kind,
    box,
    values: { original, candidate },
    words: words.candidate,
    widens,
    heightens: lines.original !== lines.candidate,
  };
}

function describeLone(differences: Placed[]): Cause[] {
  const sideOf = ({ marks }: Placed): Side => (marks.original.length > 0 ? 'original' : 'candidate');
  return [
    ...groupBy(differences, (each) => `${sideOf(each)} ${nounOf(each.marks[sideOf(each)][0] as Mark)}`).values(),
  ].flatMap((alike) => {
    const side = sideOf(alike[0] as Placed);
    const [kind, noun] = [side === 'original' ? 'removed' : 'added', nounOf(alike[0]?.marks[side][0] as Mark)] as const;
    return groupByPlace(alike, MOST_OF_A_CAUSE).map(({ box, members }): Cause => {
      const words = members.flatMap(({ word }) => word?.[side] ?? []);
      // The words are in both files, and one of them leaves no ink.
      if (words.length > 0)
        return { kind, title: `text ${kind === 'added' ? 'now visible' : 'no longer visible'}`, box, words };
      return {
        kind,
        title: `${members.length > 1 && noun !== 'text' ? plural(members.length, noun) : noun} ${kind}`,
        box,
        heightens: noun === 'image',
      };
    });
  });
}

function nounOf(mark: Mark): string {
  const { annotation } = mark.context;
  if (annotation)
    return annotation === 'Widget'
      ? mark.kind === 'glyph'
        ? 'text'
        : 'field mark'
      : `${printable(annotation)} annotation`;
  return mark.kind === 'glyph' ? 'text' : mark.kind === 'image' ? 'image' : isLine(mark) ? 'line' : 'shape';
}

function describeChanged(differences: Placed[]): Cause[] {
  const entries = differences.flatMap((difference) =>
    changesOf(difference).map((change, index) => {
      const { kind, property, values, unit = '' } = change;
      const what = values
        ? `${printable(property)} ${printable(values.original)} → ${printable(values.candidate)}${unit}`
        : kind === 'colour' && property.endsWith('colour')
          ? property
          : /replaced/.test(property)
            ? property
            : `${printable(property)} changed`;
      // Another font or size pushes the words after it, which is no move of their own.
      const move = difference.moved && index === 0 && !difference.word ? `, and moved ${spellMove(difference.by)}` : '';
      return {
        change,
        difference,
        box: difference.box,
        title: what + move,
        isSized: values !== undefined && /size$/.test(property) && kind !== 'font size',
      };
    }),
  );
  // Shapes that grew together have each their own sizes.
  return [...groupBy(entries, ({ title, change, isSized }) => (isSized ? change.property : title)).values()].flatMap(
    (alike) =>
      groupByPlace(alike, MOST_OF_A_CAUSE)
        .flatMap(({ box, members }) =>
          members[0]?.isSized && alike.length <= MOST_OF_A_CAUSE
            ? members.map((one) => ({ box: one.box, members: [one] }))
            : [{ box, members }],
        )
        .map(({ box, members }): Cause => {
          const { change, title } = members.reduce((largest, each) =>
            areaOf(each.box) > areaOf(largest.box) ? each : largest,
          );
          const others = members.filter((each) => each.title !== title).length;
          const { kind, property, values } = change;
          return {
            kind,
            title: kind === 'shape' && !title.startsWith('text') ? `shape: ${title}` : title,
            box,
            values,
            words: members.flatMap(({ difference }) => difference.word?.candidate ?? []),
            effects: others > 0 ? [`so did the size of ${others} more`] : [],
            needsColours: kind === 'colour' && property.endsWith('colour') && !values,
            widens: kind === 'font' || kind === 'font size' || kind === 'moved',
            heightens: kind === 'font size' || property === 'image size',
          };
        }),
  );
}

/** Where the marks could not be paired, the pixels say where, and the marks at most what kind of thing. */
function describeRedrawn(differences: Placed[], unexplained: Box[], page: Size, edits: WordChange[]): Cause[] {
  const kindOf = (difference: Placed): RegionKind => {
    const kinds = SIDES.flatMap((side) => difference.marks[side].map(({ kind }) => kind));
    if (kinds.includes('glyph') || kinds.includes('annotation')) return 'changed';
    return !kinds.includes('image') ? 'shape' : areaOf(difference.box) > SCAN * areaOf(page) ? 'changed' : 'image';
  };
  const seen = differences.flatMap((difference) =>
    (difference.seenAt.length > 0 ? difference.seenAt : difference.boxes).map((box) => ({
      box,
      kind: kindOf(difference),
    })),
  );
  const replacing = indexBoxes(edits.filter(isReplacement), ({ box }) => box);
  return groupByPlace([...seen, ...unexplained.map((box) => ({ box, kind: 'changed' as const }))], MOST_OF_A_CAUSE).map(
    ({ box, members }): Cause => {
      const [edit, another] = replacing(box);
      if (edit) return another ? { kind: 'text changed', title: 'text changed', box } : describeEdit(edit, box);
      const kind =
        (['changed', 'image', 'shape'] as const).find((each) => members.some((member) => member.kind === each)) ??
        'changed';
      return { kind, title: kind === 'changed' ? kind : `${kind} changed`, box };
    },
  );
}
