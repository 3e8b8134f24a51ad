// What `mutool trace` says that a page draws, as marks like those of listed.mjs.
import { spawnSync } from 'node:child_process';
import { boundsOf, scaleOf, transform } from './geometry.mjs';

const TAG = /<(\/?)(\w+)((?:\s+\w+="[^"]*")*)\s*(\/?)>/g;
const CURVE_STEPS = 32;

/** The marks of each page up to `last`. Each knows the clips that it lies in. */
export function tracePages(path, last) {
  const { stdout } = spawnSync('mutool', ['trace', path, `1-${last}`], { maxBuffer: 2 ** 28, timeout: 60_000 });
  return stdout.toString('latin1').split('<page ').slice(1).map(marksOf);
}

function marksOf(trace) {
  const [marks, clips, opacities] = [[], [], [1]];
  for (const element of elementsOf(trace)) {
    const { tag, alpha = 1 } = element;
    if (tag === 'group') opacities.push(opacities.at(-1) * alpha);
    else if (tag === '/group') opacities.pop();
    else if (tag === 'pop_clip') clips.pop();
    else {
      const shared = { opacity: opacities.at(-1) * alpha, clips: [...clips] };
      const own = marksOfElement(element).map((mark) => ({ ...shared, ...mark }));
      for (const mark of own) marks.push(mark);
      if (tag.startsWith('clip_')) clips.push(own);
    }
  }
  return marks;
}

/** Painting operations, each with the segments or glyphs that it holds. */
function elementsOf(trace) {
  const elements = [];
  let span;
  for (const [, closes, tag, written] of trace.matchAll(TAG)) {
    const attributes = Object.fromEntries([...written.matchAll(/(\w+)="([^"]*)"/g)].map((match) => match.slice(1)));
    if (tag === 'span') span = attributes;
    else if (/^(g|moveto|lineto|curveto|closepath)$/.test(tag))
      elements.at(-1).parts.push({ ...span, ...attributes, tag });
    else if (!closes || tag === 'group') elements.push({ ...attributes, tag: closes + tag, parts: [] });
  }
  return elements;
}

function marksOfElement({ tag, parts, color, linewidth, width, height, ...element }) {
  const matrix = numbers(element.transform);
  const kind = tag.startsWith('clip') ? 'clip' : tag.split('_')[0];
  const paint = { colour: numbers(color), width: linewidth && linewidth * scaleOf(matrix) };
  if (tag.endsWith('_path')) return [{ kind, place: boundsOf(transform(pointsOf(parts), matrix)), ...paint }];
  if (tag === 'fill_shade') return [{ kind: 'shading', place: [] }];
  if (/image/.test(tag)) {
    const place = boundsOf(transform([0, 0, 1, 0, 1, 1, 0, 1], matrix));
    return [{ kind: kind === 'clip' ? kind : 'image', place, size: [Number(width), Number(height)], ...paint }];
  }
  if (!tag.endsWith('_text')) return [];
  // The further characters of a ligature have no glyph.
  return parts
    .filter(({ glyph }) => glyph !== undefined)
    .map(({ x, y, trm }) => ({
      kind: kind === 'clip' ? kind : `${kind} glyph`,
      place: transform([Number(x), Number(y)], matrix),
      size: transform(numbers(trm), [...matrix.slice(0, 4), 0, 0]),
      ...paint,
    }));
}

function pointsOf(segments) {
  const points = [];
  for (const [index, { tag, x, y, x1, y1, x2, y2, x3, y3 }] of segments.entries()) {
    const isLone = tag === 'moveto' && (segments[index + 1]?.tag ?? tag) === tag;
    if (x !== undefined && !isLone) points.push(Number(x), Number(y));
    if (tag !== 'curveto') continue;
    const [x0, y0] = points.slice(-2);
    for (let step = 1; step <= CURVE_STEPS; step++)
      points.push(onCurve(step / CURVE_STEPS, x0, x1, x2, x3), onCurve(step / CURVE_STEPS, y0, y1, y2, y3));
  }
  return points;
}

function onCurve(t, start, first, second, end) {
  const u = 1 - t;
  return u ** 3 * start + 3 * u * u * t * first + 3 * u * t * t * second + t ** 3 * end;
}

function numbers(text) {
  return text?.trim().split(' ').map(Number);
}
