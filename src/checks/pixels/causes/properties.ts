import { areaOf, type Box, boundsOf, overlaps } from '../../../model/box.js';
import { groupBy } from '../../../model/groups.js';
import { plural, printable } from '../../../model/printable.js';
import { mapSides } from '../../../model/sides.js';
import type { Change } from '../../../pairing/items/change.js';
import { countOf, type Difference } from '../../../pairing/items/difference.js';
import { hasOtherWidth } from '../../../pairing/items/whole-words.js';
import { type Cause, groupByPlace, isSameMove, MOST_OF_A_CAUSE, type Placed, spellMove } from './cause.js';
import { digestOfSet, identifyMarks } from './identity.js';

interface Entry {
  change: Change;
  difference: Placed;
  box: Box;
  title: string;
}

/** Names the properties in which paired marks differ, with both values. */
export function describeChanged(differences: Placed[]): Cause[] {
  const entries = differences.flatMap((difference) =>
    changesOf(difference).map((change, index): Entry => {
      const move =
        difference.moved && index === 0 && !difference.words ? `, and moved ${spellMove(difference.by)}` : '';
      return { change, difference, box: difference.box, title: titleOf(change, difference) + move };
    }),
  );
  // Shapes that grew together have each their own sizes.
  const groups = groupBy(entries, ({ title, change }) => (isResizing(change) ? change.property : title));
  return [...groups.values()].flatMap((alike) => {
    const isOneByOne = isResizing((alike[0] as Entry).change) && alike.length <= MOST_OF_A_CAUSE;
    const places = isOneByOne
      ? alike.map((one) => ({ box: one.box, members: [one] }))
      : groupByPlace(alike, MOST_OF_A_CAUSE);
    return places.map(({ box, members }) => toCause(members, box));
  });
}

/** What is unsure is named only where nothing else could have changed the pixels. */
export function changesOf({ changes, moved }: Difference): Change[] {
  const isResized = changes.some(({ property }) => property === 'image size');
  const certain = changes.filter(
    ({ weight, kind, values }) =>
      weight !== 'unsure' || (kind === 'image' && !isResized) || (kind === 'font' && values),
  );
  if (certain.length === 0 && !moved) return changes.slice(0, 1);
  return certain.filter(({ kind }) => kind !== 'moved' || certain.length === 1);
}

function titleOf({ kind, property, values, unit = '' }: Change, { moved, changes }: Difference): string {
  const name = printable(property);
  const hasOtherData =
    property === 'image size' && changes.some((other) => other.property.startsWith('image replaced'));
  if (values) {
    const both = `${name} ${printable(values.original)} → ${printable(values.candidate)}${unit}`;
    return hasOtherData ? `${both}, with other image data` : both;
  }
  // Its pixels differ anyway, so they cannot confirm that it is another picture.
  if (property === 'image replaced') return moved || changes.length > 1 ? 'image replaced or saved again' : name;
  return kind === 'colour' && property.endsWith('colour') ? name : `${name} changed`;
}

function toCause(members: Entry[], box: Box): Cause {
  const { change, title } = members.reduce((largest, each) =>
    areaOf(each.box) > areaOf(largest.box) ? each : largest,
  );
  const { kind, property, values } = change;
  const others = members.filter((each) => each.title !== title).length;
  const differences = members.map(({ difference }) => difference);
  const widens = differences.some(changesWidth);
  const kept = differences.flatMap(({ words }) => words ?? []);
  const hasLeft = differences.every(({ words }) => words) && differences.some(({ moved }) => moved);
  const boxes = hasLeft ? mapSides((side) => boundsOf(kept.map((word) => word[side].box))) : undefined;
  return {
    kind,
    title: kind === 'shape' && !title.startsWith('text') ? `shape: ${title}` : title,
    // What lies between two places that are apart did not change.
    box: boxes && !overlaps(boxes.original, boxes.candidate) ? boxes.candidate : box,
    boxes,
    values,
    words: kept.map(({ candidate }) => candidate),
    effects: [...(others > 0 ? [`${others} more changed size too`] : []), ...(widens ? [] : movesOfWords(differences))],
    identity: identify(members, change),
    areas: kind === 'shape' && isResizing(change) ? areasOf(members) : undefined,
    needsColours: kind === 'colour' && property.endsWith('colour') && !values,
    widens,
    heightens: kind === 'font size' || property === 'image size',
  };
}

/** A property with both values is one change wherever it applies, but the colour of text is not that of a shape. */
function identify(members: Entry[], change: Change): string | undefined {
  const differences = members.map(({ difference }) => difference);
  if (!change.values || change.kind === 'image') return identifyMarks(differences);
  if (isResizing(change)) return digestOfSet(members.map((each) => each.change.values));
  const isText = differences.some(({ marks }) => marks.original[0]?.kind === 'glyph');
  return change.kind === 'colour' && !isText ? digestOfSet(['shape']) : undefined;
}

function areasOf(members: Entry[]): Box[] {
  return members.filter(({ change }) => change.property !== 'line size').map(({ box }) => box);
}

/** Another font or size pushes the words after it, which is no move of their own. */
function changesWidth({ words = [], changes }: Difference): boolean {
  if (changes.some(({ kind }) => kind === 'font size' || kind === 'moved')) return true;
  return words.some(hasOtherWidth);
}

function movesOfWords(differences: Difference[]): string[] {
  const movers = differences.filter(({ words, moved }) => words && moved);
  const [first] = movers;
  if (!first) return [];
  const isAsOne = differences.every(({ by }) => isSameMove(by, first.by));
  return [isAsOne ? `it also moved ${spellMove(first.by)}` : `${plural(countOf(movers), 'word')} of it also moved`];
}

function isResizing({ kind, property, values }: Change): boolean {
  return values !== undefined && property.endsWith('size') && kind !== 'font size';
}
