// A display list as marks: one for each glyph, fill, stroke, image, shading and clip.
import { boundsOf, transform } from './geometry.mjs';

export function listedMarks({ items }) {
  const seen = new Set();
  const isNew = (part) => !seen.has(part) && seen.add(part);
  const marksOf = (item) => {
    const marks = ownMarks(item);
    for (let { clip } = item.context; clip && isNew(clip); clip = clip.outer)
      marks.push({ kind: 'clip', place: boundsOf(clip.shape.subpaths.flat()) });
    return marks.concat(item.context.softMasks.filter(isNew).flatMap((mask) => mask.items.flatMap(marksOf)));
  };
  return items.filter(({ context }) => context.shown.screen).flatMap(marksOf);
}

function ownMarks(item) {
  switch (item.kind) {
    case 'glyphs':
      return item.glyphs.flatMap((_, index) => {
        const mark = { place: item.places.slice(2 * index, 2 * index + 2), size: item.matrix.slice(0, 4) };
        const marks = [...painted('fill glyph', item.fill, mark), ...painted('stroke glyph', item.stroke, mark)];
        return marks.length > 0 ? marks : { kind: 'ignore glyph', ...mark };
      });
    case 'path': {
      const mark = { place: boundsOf(item.shape.subpaths.flat()) };
      return [...painted('fill', item.fill, mark), ...painted('stroke', item.stroke, mark)];
    }
    case 'image': {
      const place = boundsOf(transform([0, 0, 1, 0, 1, 1, 0, 1], item.matrix));
      const mark = { place, size: [item.pixels.width, item.pixels.height], opacity: item.opacity };
      return item.fill ? painted('image', item.fill, mark) : [{ kind: 'image', ...mark }];
    }
    case 'shading':
      return [{ kind: 'shading', place: [], opacity: item.fill.opacity }];
    default:
      return [{ kind: 'annotation', box: item.box }];
  }
}

/** MuPDF paints with a pattern by clipping to the shape. */
function painted(kind, ink, mark) {
  if (!ink) return [];
  const { paint, opacity, width } = ink;
  if (paint.kind !== 'colour') return [{ kind: 'clip', place: mark.place, width, patterned: true }];
  return [{ kind, ...mark, colour: paint.components, opacity, width }];
}
