import type { Point } from '../../../model/box.js';
import { hexOf } from '../../../model/colours.js';
import { scaleOf } from '../../../model/matrix.js';
import type { Colour, DisplayItem, Ink, NamedSpace, Shown, Stroke } from '../../display-list.js';
import { type Attributes, quoted, word } from '../../snapshot/item.js';
import { FINE_STEP, measure, measures, shortHash, unusual } from '../../snapshot/measures.js';
import { decodeName } from '../objects/objects.js';

/** A hash of the items of a tile or a soft mask, and where they lie. */
export type Nested = (items: DisplayItem[]) => Point & { hash: string };

const CAPS = [undefined, 'round', 'square'];
const JOINS = [undefined, 'round', 'bevel'];
const USUAL_MITRE_LIMIT = 10;
const FAMILIES = new Map(
  Object.entries({ DeviceGray: 'gray', DeviceRGB: 'rgb', DeviceCMYK: 'cmyk', ICCBased: 'icc', I: 'indexed' }),
);
/** Keeps a half, which writers give as 0.5 or as 0.49999, off the boundary between two values. */
const NUDGE = 0.0137;

/** `at` is the item's place, from which those of its gradients and patterns are measured. */
export function paintsOf(drawn: { fill?: Ink; stroke?: Stroke }, at: Point, nested: Nested): Attributes {
  const { fill, stroke } = drawn;
  return {
    ...(fill && inkOf('fill', fill, at, nested)),
    ...(stroke && { ...inkOf('stroke', stroke, at, nested), ...penOf(stroke) }),
  };
}

export function contextOf(drawn: DisplayItem, at: Point, nested: Nested): Attributes {
  const { role = 'untagged', annotation, layer, shown, blend, effects, softMasks, press } = drawn.context;
  const masks = softMasks.map(({ id, items }) => ({ id, ...nested(items) }));
  const paints = {
    fill: drawn.kind === 'image' || ('fill' in drawn && drawn.fill),
    stroke: 'stroke' in drawn && drawn.stroke,
  };
  const overprint = (['fill', 'stroke'] as const).filter((part) => paints[part] && press?.overprint[part]).join();
  const others = effects + (press?.separation ?? '');
  return {
    opacity: drawn.kind === 'image' && !drawn.fill && drawn.opacity < 1 ? share(drawn.opacity) : undefined,
    blend: blend === 'Normal' ? undefined : word(decodeName(blend)),
    overprint: overprint || undefined,
    'overprint-mode': overprint && press?.keepsZeroInks ? 1 : undefined,
    intent: press?.intent && press.intent !== 'RelativeColorimetric' ? word(decodeName(press.intent)) : undefined,
    mask: masks.map(({ id, hash }) => shortHash(id + hash)).join() || undefined,
    'mask-from': measures(masks.flatMap(({ x, y }) => [x - at.x, y - at.y])) || undefined,
    effects: others ? shortHash(others) : undefined,
    layer: quoted(layer),
    shown: mediaOf(shown),
    in: annotation === undefined ? role : word(decodeName(annotation)),
  };
}

/** `cmyk`, or `spot:Gold`. */
export function spaceName({ family, inks }: NamedSpace): string {
  return inks.length > 0 ? `spot:${inks.join('+')}` : (FAMILIES.get(family) ?? decodeName(family).toLowerCase());
}

function inkOf(key: 'fill' | 'stroke', { paint, opacity }: Ink, at: Point, nested: Nested): Attributes {
  const attributes: Attributes = {};
  if (paint.kind === 'colour') {
    attributes[key] = colourOf(paint);
    if (paint.named && !paint.named.family.match(/^Device(Gray|RGB|CMYK)$/))
      attributes[`${key}-space`] = shortHash(paint.space);
  } else {
    const { hash, x, y } =
      paint.kind === 'pattern' ? nested(paint.items) : { hash: paint.id, x: paint.matrix[4], y: paint.matrix[5] };
    const steps = paint.kind === 'pattern' ? paint.steps : paint.matrix.slice(0, 4);
    attributes[key] = `${paint.kind}:${shortHash(`${hash} ${significant(steps)}`)}`;
    attributes[`${key}-from`] = measures([x - at.x, y - at.y]);
  }
  if (opacity < 1) attributes[`${key}-opacity`] = share(opacity);
  return attributes;
}

function colourOf({ named, components, rgb }: Colour): string {
  if (!named) return 'none';
  if (named.family === 'DeviceRGB' && rgb) return hexOf(rgb.map((level) => level + NUDGE));
  const own = named.family === 'DeviceGray' ? components.slice(0, 1) : components;
  return `${word(spaceName(named))}(${own.map(share)})`;
}

function penOf({ widths, dash, phase, cap, join, miterLimit }: Stroke): Attributes {
  return {
    'line-width': [...new Set(widths.map((width) => measure(width, FINE_STEP)))].join(),
    dash: measures(dash) || undefined,
    'dash-phase': unusual(phase, 0),
    cap: CAPS[cap],
    join: JOINS[join],
    'mitre-limit': join === 0 ? unusual(miterLimit, USUAL_MITRE_LIMIT) : undefined,
  };
}

function mediaOf({ screen, print }: Shown): string | undefined {
  if (screen) return print ? undefined : 'screen';
  return print ? 'print' : 'never';
}

/** A colour's component or an opacity. */
function share(value: number): number {
  return Math.round(value * 1000 + NUDGE) / 1000 + 0;
}

/** Two vectors, as exactly as it takes to place what they reach on a page. */
function significant([a = 0, b = 0, c = 0, d = 0]: number[]): string {
  const scale = scaleOf([a, b, c, d, 0, 0]) || 1;
  return [Math.log(scale), a / scale, b / scale, c / scale, d / scale].map((part) => share(10 * part)).join();
}
