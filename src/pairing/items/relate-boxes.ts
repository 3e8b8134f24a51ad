import { type Box, bottomOf, centreOf, rightOf, spellSize, without } from '../../model/box.js';
import { farthest } from '../../model/drift.js';
import type { RegionKind } from '../../model/report.js';
import { mapSides } from '../../model/sides.js';
import { isBeyond, type Leeway, type Relation, ROUNDING } from './change.js';
import { isLine, type RectMark } from './marks.js';
import { dashChanges, endChanges, widthChanges } from './pen.js';

export function relateBoxes(a: Box, b: Box, property: string, leeway: Leeway, kind: RegionKind = 'shape'): Relation {
  const by = { x: b.x - a.x, y: b.y - a.y };
  const far = { x: rightOf(b) - rightOf(a), y: bottomOf(b) - bottomOf(a) };
  if (!isBeyond(far, { drift: leeway.drift, offset: by })) {
    const moved = isBeyond(by, leeway) || isBeyond(far, leeway);
    return { by: moved && !isBeyond(by, leeway) ? far : by, moved, changes: [] };
  }
  const values = mapSides((side) => spellSize(side === 'original' ? a : b).replace(' pt', ''));
  const where = [...without(a, b), ...without(b, a)].filter((strip) => Math.min(strip.width, strip.height) > ROUNDING);
  return {
    by,
    moved: false,
    changes: [{ kind, property, values, unit: ' pt', weight: 'likely' }],
    where: where.length > 0 ? where : undefined,
  };
}

export function relateRectangles(a: RectMark, b: RectMark, leeway: Leeway): Relation {
  const isLevel = (box: Box): boolean => box.width >= box.height;
  const areLines = isLine(a) && isLine(b) && isLevel(a.box) === isLevel(b.box);
  const [before, after] = [a, b].map(({ box }) => (isLevel(box) ? box.height : box.width)) as [number, number];
  const length = Math.max(a.box.width, a.box.height);
  const width = areLines ? widthChanges(before, after) : [];
  const pen = dashChanges(a.stroke, b.stroke, length, leeway);
  const form = relateBoxes(a.box, b.box, areLines ? 'line size' : 'size', leeway);
  const isEndedAlike = (a.ends ?? '') === (b.ends ?? '') || (before <= 2 * ROUNDING && !a.dashesFrom);
  const ends =
    a.stroke && b.stroke && (!isEndedAlike || form.changes.length > 0) ? endChanges(a.stroke, b.stroke, a.path) : [];
  if (!isEndedAlike && ends.length === 0) ends.push({ kind: 'line', property: 'line ends', weight: 'unsure' });
  if (pen.length === 0 && a.dashesFrom && b.dashesFrom) {
    const start = { x: b.dashesFrom.x - a.dashesFrom.x, y: b.dashesFrom.y - a.dashesFrom.y };
    const isInStep =
      !isBeyond(start, { drift: leeway.drift, offset: form.by }) &&
      Math.abs(a.dashesFrom.phase - b.dashesFrom.phase) <= farthest(leeway.drift);
    if (!isInStep && form.changes.length === 0) pen.push({ kind: 'line', property: 'dash phase', weight: 'unsure' });
  }
  const style = [...width, ...pen, ...ends];
  if (style.length === 0) return form;
  // A wider line, or another cap, reaches further by that alone.
  const slack = Math.max(Math.abs(after - before), ends.length > 0 ? after : 0) + farthest(leeway.drift);
  const by = { x: centreOf(b.box).x - centreOf(a.box).x, y: centreOf(b.box).y - centreOf(a.box).y };
  const longer = Math.abs(Math.max(b.box.width, b.box.height) - length) > 2 * slack;
  return {
    by,
    moved: !longer && Math.max(Math.abs(by.x - leeway.offset.x), Math.abs(by.y - leeway.offset.y)) > slack,
    changes: longer ? [...style, ...form.changes] : style,
  };
}
