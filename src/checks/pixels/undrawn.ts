import type { DisplayItem, DisplayList } from '../../document/display-list.js';
import { wordsOfList } from '../../document/list-words.js';
import { type Box, encloses, grow, overlaps } from '../../model/box.js';
import { overlapsAny } from '../../model/box-index.js';
import { groupBy } from '../../model/groups.js';
import { quote } from '../../model/printable.js';
import type { Region } from '../../model/report.js';
import type { Settings } from '../../model/settings.js';
import { both, mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Difference } from '../../pairing/items/difference.js';
import type { Mark } from '../../pairing/items/marks.js';
import { compareWords } from '../../pairing/words.js';
import { type Appearance, type Evidence, listsOf, pairPages } from '../evidence.js';
import { toRegion } from './causes/cause.js';
import { describeDifferences } from './causes/differences.js';
import { isReal } from './suspects.js';

const MEDIA = ['screen', 'print'] as const;
const WHY = {
  screen: 'viewers show this and Poppler does not, so the pictures look alike',
  print: 'this shows only in print, so the pictures look alike',
};

/** What viewers or printers show, and Poppler does not draw. No pixel can confirm it, so the lists decide. */
export function findUndrawn(page: Evidence, { shown }: Appearance, settings: Settings): Region[] {
  const [lists, sizes] = [listsOf(page.data), both((side) => page.data[side].size)];
  if (!lists || !sizes) return [];
  const keyOf = (side: Side, { order, box }: Mark): string => `${side} ${Math.floor(order)} ${box.x} ${box.y}`;
  const keysOf = ({ marks }: Difference): string[] =>
    SIDES.flatMap((side) => marks[side].map((mark) => keyOf(side, mark)));
  const isMasked = (box: Box): boolean => page.masks.boxes.some((blank) => encloses(grow(blank, 1), box));
  const told = new Set<string>();
  const regions = MEDIA.flatMap((medium) => {
    if (!differsIn(medium, lists)) return [];
    for (const key of page.pairing?.differences.flatMap(keysOf) ?? []) told.add(key);
    const words = mapSides((side) => wordsOfList(lists[side], sizes[side], medium));
    const masks = page.masks.apply?.(words);
    const text = compareWords(masks?.words ?? words);
    const { differences = [] } = pairPages({ data: page.data, text, masks }, settings, undefined, medium) ?? {};
    const fresh = differences.filter((difference) => {
      const isMadeUp = SIDES.some((side) =>
        difference.marks[side].some(({ kind, context }) => kind === 'annotation' && context.shown.drawn),
      );
      return (
        isReal({ ...difference, redrawn: false }) &&
        !isMadeUp &&
        !difference.boxes.every(isMasked) &&
        keysOf(difference).some((key) => !told.has(key))
      );
    });
    for (const key of fresh.flatMap(keysOf)) told.add(key);
    return describeDifferences(
      fresh.map((difference) => ({ ...difference, seenAt: [] })),
      [],
      sizes.original,
    ).map((cause) => toRegion({ ...cause, effects: [WHY[medium]] }));
  });
  const replaced = page.masks.text?.excused.filter(({ kind }) => kind === 'replaced') ?? [];
  const looksOther = overlapsAny([
    ...shown.flatMap(({ boxes }) => boxes),
    ...replaced.map(({ boxes }) => boxes.candidate),
  ]);
  const stale = staleFields(lists).filter(
    ({ box, values }) => !looksOther(grow(box, -1)) && !isMasked(box) && !(values && page.masks.readAlike?.(values)),
  );
  return [...stale, ...regions];
}

/** Whether the pages have anything of which only their lists can tell. */
export function hasUndrawn({ data }: Evidence): boolean {
  const lists = listsOf(data);
  return !!lists && (lists.candidate.fields.length > 0 || MEDIA.some((medium) => differsIn(medium, lists)));
}

function differsIn(medium: (typeof MEDIA)[number], lists: Pair<DisplayList>): boolean {
  const differs = ({ kind, context: { shown } }: DisplayItem): boolean =>
    shown[medium] !== shown.drawn && !(kind === 'annotation' && shown.drawn);
  return SIDES.some((side) => lists[side].items.some(differs));
}

/** A viewer shows a field's value once it is clicked, and programs read nothing else. */
function staleFields(lists: Pair<DisplayList>): Region[] {
  const before = groupBy(lists.original.fields, ({ name }) => name);
  return lists.candidate.fields.flatMap(({ name, value, box }) => {
    const original = before.get(name)?.find((field) => overlaps(field.box, box))?.value ?? value;
    if (original === value) return [];
    const title = `value of field ${quote(name)} ${quote(original)} → ${quote(value)}`;
    const effects = ['its appearance was not updated, so the pictures look alike'];
    return toRegion({ kind: 'text changed', title, values: { original, candidate: value }, box, effects });
  });
}
