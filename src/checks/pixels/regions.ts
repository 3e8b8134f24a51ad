import { withPlacesBeforeSlides } from '../../masks/geometry.js';
import { type Box, overlaps, type Point, roundBox, roundPoints } from '../../model/box.js';
import { cluster } from '../../model/clusters.js';
import { groupBy } from '../../model/groups.js';
import type { Region } from '../../model/report.js';
import { isReplacement, placesOf, type TextComparison, type WordChange, type WordMove } from '../../pairing/words.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Appearance } from '../evidence.js';
import { type Description, describe } from './describe.js';

/** Changes this many points apart, a word space or the gap between lines, are one region. */
const GAP = { x: 8, y: 5 };
/** More than a person wants to step through; past it the gap widens. */
const MOST_REGIONS = 12;

/** Groups what changed into a few regions, and says what happened in each. */
export async function findRegions(
  { changed, looked, moves }: Appearance,
  text: TextComparison,
  workspace: Workspace,
): Promise<Region[]> {
  let groups = cluster(
    changed.map((box) => ({ box })),
    GAP.x,
    GAP.y,
  ).map(({ box }) => ({ box }));
  for (let widen = 1.5; groups.length > MOST_REGIONS; widen *= 1.5) {
    groups = cluster(groups, GAP.x * widen, GAP.y * widen).map(({ box }) => ({ box }));
  }
  if (groups.length === 0) return [];
  const boxes = groups.map(({ box }) => box);
  const descriptions = await describe(workspace, looked, boxes);
  return boxes.map((box, index) => {
    const words = text.changes.filter((change) => overlaps(change.box, box));
    const { kind, moved_by, colours } = withWords(descriptions[index] as Description, words, commonMove(moves, box));
    return { kind, box: roundBox(withPlacesBeforeSlides(box, looked.masks)), moved_by, colours, close_up: null };
  });
}

/** Words know what changed and exactly how far they moved; pixels know the rest. */
function withWords(pixels: Description, changes: WordChange[], move: Point | null): Description {
  const plain = { moved_by: null, colours: null };
  const replaced = changes.some(isReplacement);
  if (replaced || (changes.length > 0 && (move || pixels.kind === 'changed')))
    return { ...plain, kind: 'text changed' };
  return move ? { ...plain, kind: 'moved', moved_by: move } : pixels;
}

/** The move that most words made which left or entered the box. */
function commonMove(moves: WordMove[], box: Box): Point | null {
  const inside = moves.filter((move) => placesOf(move).some((place) => overlaps(place, box)));
  const groups = groupBy(inside, ({ by }) => `${Math.round(by.x)} ${Math.round(by.y)}`);
  const [most] = [...groups.values()].sort((a, b) => b.length - a.length);
  return most?.[0] ? { x: roundPoints(most[0].by.x), y: roundPoints(most[0].by.y) } : null;
}
