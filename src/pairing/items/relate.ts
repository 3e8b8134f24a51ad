import type { ImageItem, Shape } from '../../document/display-list.js';
import { type Box, bottomOf, centreOf, type Point, rightOf, spellSize, without } from '../../model/box.js';
import { farthest } from '../../model/drift.js';
import { boundsOfPoints, cornersOf, transform } from '../../model/matrix.js';
import { everyStep, lengthOf, liesAlong, segmentsOf, thicknessOf } from '../../model/polylines.js';
import type { RegionKind } from '../../model/report.js';
import { sameData } from '../../model/same-data.js';
import { mapSides } from '../../model/sides.js';
import { type Change, isBeyond, LEAST_WIDTH_CHANGE, type Leeway, type Relation, ROUNDING } from './change.js';
import { type FillMark, type ImageMark, isLine, type Mark, type RectMark, type StrokeMark } from './marks.js';
import { contextChanges, inkChanges, opacityChanges } from './paint.js';
import { dashChanges, endChanges, penChanges, widthChanges } from './pen.js';
import { glyphChanges } from './relate-glyphs.js';

/** A fill whose mean thickness is below this many points is a line, and one above it may drift edge by edge. */
const THIN = 4;
/** A stroke no larger than this is a symbol or a letter, which must keep its shape closely. */
const SMALL = 12;

type Outlined = RectMark | FillMark | StrokeMark;

/** Everything in which two marks differ. Undefined if they are not of a kind. */
export function relate(a: Mark, b: Mark, leeway: Leeway): Relation | undefined {
  const own = relateForm(a, b, leeway);
  if (!own) return undefined;
  const { by } = own;
  const changes = [
    ...own.changes,
    ...(a.kind === 'glyph' && b.kind === 'glyph' && a.run.fill && b.run.fill && a.stroke && b.stroke
      ? inkChanges(a.stroke, b.stroke, a.box, by, leeway)
      : []),
    ...inkChanges(a.ink, b.ink, a.box, by, leeway),
    ...contextChanges(a.context, b.context, by, leeway),
  ];
  const isCutAlike =
    sameClips(a.clips, b.clips, leeway.offset, leeway) || (own.moved && sameClips(a.clips, b.clips, by, leeway));
  // What has moved or changed its form is cut otherwise by that alone.
  if (!isCutAlike && !own.moved && own.changes.length === 0)
    changes.push({ kind: 'shape', property: 'clipping', weight: 'unsure' });
  return { ...own, changes, where: changes.length === own.changes.length && isCutAlike ? own.where : undefined };
}

function relateForm(a: Mark, b: Mark, leeway: Leeway): Relation | undefined {
  if (a.kind === 'glyph' && b.kind === 'glyph') {
    const by = { x: b.x - a.x, y: b.y - a.y };
    const pen = a.stroke && b.stroke ? penChanges(a.stroke, b.stroke, 0, leeway) : [];
    return { by, moved: isBeyond(by, leeway), changes: [...glyphChanges(a, b), ...pen] };
  }
  if (a.kind === 'image' && b.kind === 'image') return relateImages(a, b, leeway);
  if (a.kind === 'annotation' && b.kind === 'annotation') {
    const { changes, ...place } = relateBoxes(a.box, b.box, 'annotation size', leeway);
    // Beyond a link's border, we do not know all that shapes what a viewer makes up.
    const weight = a.id === b.id ? 'unsure' : 'likely';
    const isKnown = a.id === b.id && (a.context.annotation === 'Link' || !a.context.shown.drawn);
    return { ...place, changes: isKnown ? changes : [...changes, { kind: 'changed', property: 'annotation', weight }] };
  }
  if (a.kind === 'rect' && b.kind === 'rect') return relateRectangles(a, b, leeway);
  const isOutlined = (mark: Mark): mark is Outlined =>
    mark.kind === 'rect' || mark.kind === 'fill' || mark.kind === 'stroke';
  return isOutlined(a) && isOutlined(b) && !a.stroke === !b.stroke ? relateOutlines(a, b, leeway) : undefined;
}

function relateBoxes(a: Box, b: Box, property: string, leeway: Leeway, kind: RegionKind = 'shape'): Relation {
  const by = { x: b.x - a.x, y: b.y - a.y };
  const far = { x: rightOf(b) - rightOf(a), y: bottomOf(b) - bottomOf(a) };
  if (!isBeyond(by, leeway) && !isBeyond(far, leeway)) return { by, moved: false, changes: [] };
  if (!isBeyond(far, { ...leeway, offset: by }))
    return { by: isBeyond(by, leeway) ? by : far, moved: true, changes: [] };
  const values = mapSides((side) => spellSize(side === 'original' ? a : b).replace(' pt', ''));
  const where = [...without(a, b), ...without(b, a)].filter((strip) => Math.min(strip.width, strip.height) > ROUNDING);
  return {
    by,
    moved: false,
    changes: [{ kind, property, values, unit: ' pt', weight: 'likely' }],
    where: where.length > 0 ? where : undefined,
  };
}

function relateRectangles(a: RectMark, b: RectMark, leeway: Leeway): Relation {
  const isLevel = (box: Box): boolean => box.width >= box.height;
  const areLines = isLine(a) && isLine(b) && isLevel(a.box) === isLevel(b.box);
  const [before, after] = [a, b].map(({ box }) => (isLevel(box) ? box.height : box.width)) as [number, number];
  const length = Math.max(a.box.width, a.box.height);
  const width = areLines ? widthChanges(before, after) : [];
  const pen = dashChanges(a.stroke, b.stroke, length, leeway);
  const form = relateBoxes(a.box, b.box, areLines ? 'line size' : 'size', leeway);
  const isEndedAlike = (a.ends ?? '') === (b.ends ?? '') || (before <= 2 * ROUNDING && !a.dashesFrom);
  const ends = a.stroke && b.stroke && (!isEndedAlike || form.changes.length > 0) ? endChanges(a.stroke, b.stroke) : [];
  if (!isEndedAlike && ends.length === 0) ends.push({ kind: 'line', property: 'line ends', weight: 'unsure' });
  if (pen.length === 0 && a.dashesFrom && b.dashesFrom) {
    const start = { x: b.dashesFrom.x - a.dashesFrom.x, y: b.dashesFrom.y - a.dashesFrom.y };
    const isInStep =
      !isBeyond(start, { ...leeway, offset: form.by }) &&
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

function relateOutlines(a: Outlined, b: Outlined, leeway: Leeway): Relation {
  const [from, to] = [linesOf(a), linesOf(b)];
  const [p, q] = [boundsOfPoints(from), boundsOfPoints(to)];
  const by = { x: centreOf(q).x - centreOf(p).x, y: centreOf(q).y - centreOf(p).y };
  const changes: Change[] = [];
  let isCoarse = Math.max(p.width, p.height) > SMALL;
  if (a.stroke && b.stroke) {
    const length = a.stroke.dash.length > 0 ? segmentsOf(from).reduce((sum, segment) => sum + lengthOf(segment), 0) : 0;
    changes.push(...penChanges(a.stroke, b.stroke, length, leeway));
    const startsAlike = everyStep(
      from[0]?.slice(0, 4) ?? [],
      to[0]?.slice(0, 4) ?? [],
      (step) => !isBeyond(step, { ...leeway, offset: by }),
    );
    const isWrittenAlike =
      a.kind === 'stroke' && b.kind === 'stroke' && a.closed === b.closed && (length === 0 || startsAlike);
    if (!isWrittenAlike && changes.length === 0) changes.push({ kind: 'shape', property: 'outline', weight: 'unsure' });
  } else if (a.kind === 'fill' && b.kind === 'fill' && a.evenOdd !== b.evenOdd)
    changes.push({ kind: 'shape', property: 'fill rule', weight: 'unsure' });

  const isSameSize =
    Math.max(Math.abs(p.width - q.width), Math.abs(p.height - q.height)) <= 2 * farthest(leeway.drift) + ROUNDING;
  const follows = (reach: number): boolean => isSameSize && followsWithin(from, to, by, reach);
  const isRigid =
    from.length === to.length &&
    from.every((points, index) =>
      everyStep(points, to[index] as number[], (step) => Math.hypot(step.x - by.x, step.y - by.y) <= ROUNDING / 4),
    );
  if (!a.stroke && !isRigid) {
    const [before, after] = [a, b].map((mark) => thicknessOf(linesOf(mark), mark.kind === 'fill' && mark.evenOdd)) as [
      number,
      number,
    ];
    const apart = Math.abs(after - before);
    isCoarse = Math.min(before, after) > THIN && apart <= 2 * farthest(leeway.drift);
    // A ring or a frame whose edges all moved by no more than its width changed.
    const isLong = Math.max(p.width, p.height) > Math.max(SMALL, 4 * before);
    if (
      !isCoarse &&
      isLong &&
      apart >= LEAST_WIDTH_CHANGE &&
      before <= THIN &&
      liesAlong(from, to, by, Math.SQRT2 * apart + ROUNDING)
    ) {
      return { by, moved: false, changes: [...changes, ...widthChanges(before, after)] };
    }
    if (!isCoarse && apart > ROUNDING / 2 && follows(ROUNDING))
      changes.push({ kind: 'shape', property: 'outline', weight: 'unsure' });
  }
  if (isRigid || follows(Math.min(ROUNDING / 2, farthest(leeway.drift))))
    return { by, moved: isBeyond(by, leeway), changes };
  const reach = Math.min(leeway.drift.right, leeway.drift.down);
  if (isSameSize && followsWithin(from, to, leeway.offset, reach)) {
    return {
      by,
      moved: false,
      changes: isCoarse ? changes : [...changes, { kind: 'shape', property: 'outline', weight: 'unsure' }],
    };
  }
  if (isBeyond(by, leeway) && follows(Math.max(reach, ROUNDING))) return { by, moved: true, changes };
  const resized = relateBoxes(p, q, 'size', leeway).changes;
  return {
    by,
    moved: false,
    changes: [
      ...changes.filter(({ weight }) => weight !== 'unsure'),
      ...(resized.length > 0 ? resized : [{ kind: 'shape', property: 'outline', weight: 'likely' } as const]),
    ],
  };
}

function relateImages(a: ImageMark, b: ImageMark, leeway: Leeway): Relation {
  const [before, after] = [a.image, b.image];
  const [from, to] = [before, after].map(({ matrix }) => transform([0, 0, 1, 0, 1, 1, 0, 1], matrix)) as [
    number[],
    number[],
  ];
  const { changes, by, moved } = relateBoxes(
    boundsOfPoints([from]),
    boundsOfPoints([to]),
    'image size',
    leeway,
    'image',
  );
  if (
    changes.length === 0 &&
    !everyStep(from, to, (step) => !isBeyond(step, moved ? { ...leeway, offset: by } : leeway))
  ) {
    changes.push({ kind: 'image', property: 'image orientation', weight: 'unsure' });
  }
  if (before.id !== after.id) {
    const values = sameData(before.pixels, after.pixels)
      ? undefined
      : { original: spellPixels(before), candidate: spellPixels(after) };
    changes.push({
      kind: 'image',
      property: values ? 'image replaced or resampled,' : 'image replaced',
      values,
      unit: ' pixels',
      weight: 'unsure',
    });
  }
  return { by, moved, changes: a.ink ? changes : [...changes, ...opacityChanges(before.opacity, after.opacity)] };
}

function spellPixels({ pixels }: ImageItem): string {
  return `${pixels.width} × ${pixels.height}`;
}

function sameClips(a: Shape[], b: Shape[], offset: Point, { drift }: Leeway): boolean {
  const isAlike = (p: Shape, q: Shape): boolean =>
    (p.evenOdd === q.evenOdd || p.subpaths.length === 1) &&
    followsWithin(p.subpaths, q.subpaths, offset, Math.min(drift.right, drift.down, LEAST_WIDTH_CHANGE));
  return a.every((p) => b.some((q) => isAlike(p, q))) && b.every((q) => a.some((p) => isAlike(p, q)));
}

function followsWithin(from: number[][], to: number[][], offset: Point, reach: number): boolean {
  const isNear = ({ x, y }: Point): boolean => Math.max(Math.abs(x - offset.x), Math.abs(y - offset.y)) <= reach + 1e-6;
  const pointByPoint =
    from.length === to.length && from.every((points, index) => everyStep(points, to[index] as number[], isNear));
  return pointByPoint || liesAlong(from, to, offset, reach);
}

function linesOf(mark: Outlined): number[][] {
  if (mark.kind !== 'rect') return mark.lines;
  const corners = cornersOf(mark.box);
  return [[...corners, ...corners.slice(0, 2)]];
}
