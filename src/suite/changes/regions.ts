import { spellMove } from '../../checks/pixels/causes/cause.js';
import { type Box, centreOf, describePlace, grow, type Point } from '../../model/box.js';
import { indexBoxes, overlapsAny } from '../../model/box-index.js';
import { groupBy } from '../../model/groups.js';
import { quote } from '../../model/printable.js';
import type { PageResult, Region, TextChange } from '../../model/report.js';
import { both, SIDES } from '../../model/sides.js';
import { editSighting, withoutNumbers } from './edits.js';
import type { Margins } from './margins.js';
import { displacement, type Pushes, pushesOn } from './pushes.js';
import type { Sighting } from './sighting.js';

/** Things that moved alike and are this many points high in all are a body of text, whatever its words. */
const BODY = 60;
/** Between these shares of a page's height, things lie wherever the text before them ends. */
const FLOWING = { from: 1 / 3, to: 0.88 };
const VERTICAL_MOVE = /(, and moved| and) [\d.]+ pt (down|up)$/;

/** The changes of a page, without what they pushed along. */
export function regionSightings(result: PageResult): Sighting[] {
  const pushes = pushesOn(result);
  const isWorded = overlapsAny(result.text_changes.filter(({ fails }) => fails).map(({ box }) => box));
  // A region of version 0.1.0 has no cause, and only marks the place of changed words.
  const regions = result.regions.filter(
    (region) => !pushes.explains(region) && (region.cause || region.moved_by || !isWorded(grow(region.box, 1))),
  );
  const isMove = ({ moved_by }: Region): boolean => moved_by !== null;
  const moves = moveSightings(regions.filter(isMove), result, pushes);
  // A body of text that moved sideways has another margin, and so other lines.
  const hasMargin = moves.some(({ key: [x, , isBody] }) => x !== 0 && isBody);
  const others = regions.filter(
    (region) => !isMove(region) && !isEdit(region) && !(hasMargin && region.kind === 'rewrapped'),
  );
  return [
    ...editSightings(result, pushes),
    ...others.map((region) => causeSighting(region, result, pushes)),
    ...moves,
    ...(pushes.margins ? marginSightings(pushes.margins, result.page) : []),
  ];
}

function isEdit({ kind, cause, values }: Region): boolean {
  return Boolean(values) && cause === kind;
}

/** The text check knows the words around an edit, and its region how the new ones are set. */
function editSightings({ page, regions, text_changes }: PageResult, pushes: Pushes): Sighting[] {
  const edits = regions.filter(isEdit);
  const around = indexBoxes(edits, ({ box }) => grow(box, 1));
  const isStill = regions.every(({ kind, effects = [] }) => kind !== 'moved' && effects.length === 0);
  const told = new Set<Region | undefined>();
  const worded = text_changes
    .filter(({ fails }) => fails)
    .map((change) => {
      const region = around(change.box).find(({ values }) => SIDES.every((side) => values?.[side] === change[side]));
      told.add(region);
      const boxes = both((side) => onOneLine(change, side));
      const by = boxes && isStill ? pushes.rest(displacement(boxes), change) : undefined;
      return withDetails(editSighting(change, page), region?.identity, by);
    });
  const unworded = edits.filter((region) => !told.has(region));
  return [
    ...worded,
    ...unworded.flatMap((region) =>
      region.values ? { ...withDetails(editSighting(region.values, page), region.identity), source: region } : [],
    ),
  ];
}

function onOneLine({ places }: TextChange, side: (typeof SIDES)[number]): Box | undefined {
  return places?.[side].length === 1 ? places[side][0]?.box : undefined;
}

function causeSighting(region: Region, result: PageResult, pushes: Pushes): Sighting {
  const { kind, box, boxes, identity, colours, values = colours } = region;
  const cause = region.cause ?? (colours ? `${kind} ${colours.original} → ${colours.candidate}` : kind);
  const base = { kind, page: result.page, source: region };
  const placed = `${cause} at ${describePlace(box)}`;
  if (kind === 'rewrapped') return { ...base, key: [Math.round(box.x)], summary: placed };
  if (!identity && !values) {
    // Its scores stand for the page's pixels, so that the id does not hold for a later change in the same place.
    return { ...base, key: [cause, result.page, box, result.ssim, result.ssim_blur], isOwn: true, summary: placed };
  }
  const isPushed = pushes.rest({ x: 0, y: 1 }, region).y === 0;
  const own = isPushed ? cause.replace(VERTICAL_MOVE, '').replace(' or saved again', '') : cause;
  const key = [own.replace(/^\d+ (.*)s (added|removed)$/, '$1 $2'), values];
  const summary = values && kind !== 'image' ? own : `${own} at ${describePlace(box)}`;
  return withDetails({ ...base, key, summary }, identity, boxes && pushes.rest(displacement(boxes), region));
}

function withDetails(sighting: Sighting, identity: string | undefined, by: Point = { x: 0, y: 0 }): Sighting {
  const move = by.x || by.y ? `, and moved ${spellMove(by)}` : '';
  return { ...sighting, key: [...sighting.key, identity, move], summary: sighting.summary + move };
}

/** A move is known by how far it went, and by what moved. */
function moveSightings(regions: Region[], result: PageResult, pushes: Pushes): Sighting[] {
  const moves = regions
    .map((region) => {
      const by = region.moved_by as Point;
      return { region, by: pushes.reach(region) ? pushes.rest(by, region) : by };
    })
    .filter(({ by }) => by.x || by.y)
    .sort((a, b) => a.region.box.y - b.region.box.y);
  const subject = ({ text, identity, box }: Region): string =>
    text && !identity ? `: ${quote(text)}` : ` at ${describePlace(box)}`;
  return [...groupBy(moves, ({ by }) => spellMove(by))].flatMap(([way, alike]) => {
    const isBody = alike.reduce((sum, { region }) => sum + region.box.height, 0) >= BODY;
    return alike.slice(0, isBody ? 1 : undefined).map(({ region, by }) => ({
      kind: 'moved' as const,
      key: [Math.sign(by.x), way, isBody, subjectOf(region, result, isBody)],
      summary: `moved ${way}${subject(region)}`,
      page: result.page,
      source: region,
    }));
  });
}

function marginSightings({ region, widening, by }: Margins, page: number): Sighting[] {
  const points = Math.round(Math.abs(widening) * 10) / 10;
  const width = `margins: the column is ${points} pt ${widening > 0 ? 'wider' : 'narrower'}`;
  const place = by && (by.x || by.y) ? [`margins: the column moved ${spellMove(by)}`] : [];
  return [width, ...place].map((summary) => ({ kind: 'moved', key: [summary], summary, page, source: region }));
}

/** A picture by its look; in a page's head or foot, words by their place; between those, by their wording. */
function subjectOf({ box, text, identity }: Region, { size }: PageResult, isBody: boolean): unknown {
  const { width = 1, height = 1 } = size.original ?? {};
  const isFlowing = box.y > FLOWING.from * height && box.y < FLOWING.to * height;
  if (isBody) return isFlowing;
  const third = Math.floor((3 * centreOf(box).x) / width);
  return identity ?? [third, isFlowing && text ? withoutNumbers(text) : Math.round(box.y / 4)];
}
