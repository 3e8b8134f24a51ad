import type { Shape } from '../../document/display-list.js';
import type { Point } from '../../model/box.js';
import { isBeyond, LEAST_WIDTH_CHANGE, type Leeway, type Relation } from './change.js';
import type { Mark } from './marks.js';
import { contextChanges, inkChanges } from './paint.js';
import { penChanges } from './pen.js';
import { relateBoxes, relateRectangles } from './relate-boxes.js';
import { glyphChanges } from './relate-glyphs.js';
import { relateImages } from './relate-images.js';
import { followsWithin, type Outlined, relateOutlines } from './relate-outlines.js';

/** Everything in which two marks differ. Undefined if they are not of a kind. */
export function relate(a: Mark, b: Mark, leeway: Leeway): Relation | undefined {
  const own = relateForm(a, b, leeway);
  if (!own) return undefined;
  const { by } = own;
  const isOutlined = a.kind === 'glyph' && b.kind === 'glyph' && a.run.fill && b.run.fill && a.stroke && b.stroke;
  const changes = own.changes.concat(
    isOutlined ? inkChanges(a.stroke, b.stroke, a.box, by, leeway) : [],
    inkChanges(a.ink, b.ink, a.box, by, leeway),
    contextChanges(a.context, b.context, by, leeway),
  );
  const isCutAlike =
    sameClips(a.clips, b.clips, leeway.offset, leeway) || (own.moved && sameClips(a.clips, b.clips, by, leeway));
  // What has moved or changed its form is cut otherwise by that alone.
  if (!isCutAlike && !own.moved && own.changes.length === 0)
    changes.push({ kind: 'shape', property: 'clipping', weight: 'unsure' });
  const where = changes.length === own.changes.length && isCutAlike ? own.where : undefined;
  return { by, moved: own.moved, changes, where };
}

function relateForm(a: Mark, b: Mark, leeway: Leeway): Relation | undefined {
  if (a.kind === 'glyph' && b.kind === 'glyph') {
    const by = { x: b.x - a.x, y: b.y - a.y };
    const pen = a.stroke && b.stroke ? penChanges(a.stroke, b.stroke, undefined, leeway) : [];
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

function sameClips(a: Shape[], b: Shape[], offset: Point, { drift }: Leeway): boolean {
  if (a.length + b.length === 0) return true;
  const isAlike = (p: Shape, q: Shape): boolean =>
    (p.evenOdd === q.evenOdd || p.subpaths.length === 1) &&
    followsWithin(p.subpaths, q.subpaths, offset, Math.min(drift.right, drift.down, LEAST_WIDTH_CHANGE));
  return a.every((p) => b.some((q) => isAlike(p, q))) && b.every((q) => a.some((p) => isAlike(p, q)));
}
