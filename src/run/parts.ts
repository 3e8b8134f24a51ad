import type { Evidence } from '../checks/evidence.js';
import { type Box, boundsOf, encloses, grow } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { scaleOf } from '../model/matrix.js';
import { sameData } from '../model/same-data.js';
import type { Settings } from '../model/settings.js';
import { SIDES } from '../model/sides.js';
import { type Mark, mayLieAnywhere } from '../pairing/items/marks.js';

import { wantsPictures } from './image-folders.js';

/** In ems: how far a glyph whose outline is not known may reach beyond the box that is guessed for it. */
const OVERHANG = 2;

/** The box, if any, outside which the pixels of two pages are equal, in points. Undefined if the whole pages are needed. */
export function partToDraw(page: Evidence | undefined, settings: Settings): Box[] | undefined {
  const { renderAll, align, frames, keepRendered, saveFailures } = settings;
  const wantsWhole = renderAll || wantsPictures(settings) || (keepRendered ?? saveFailures) !== undefined;
  if (!page?.pairing?.complete || wantsWhole || align > 0 || frames !== 'ppm') return undefined;
  const { data, pairing, text, masks } = page;
  if (!sameData(data.original.size, data.candidate.size) || masks.text?.excused.some(({ glyphs }) => !glyphs))
    return undefined;

  const marks: Mark[] = [];
  for (const { original, candidate } of pairing.drifted) marks.push(original, candidate);
  for (const each of pairing.hidden.concat(pairing.differences.map((difference) => difference.marks)))
    for (const side of SIDES) for (const mark of each[side]) marks.push(mark);
  if (marks.some(mayLieAnywhere)) return undefined;
  const boxes = marks.map(reachOf).concat(text.changes.map(({ box }) => box));
  const blanksNear = indexBoxes(masks.blanks, (box) => box);
  const isBlank = (box: Box): boolean => blanksNear(box).some((blank) => encloses(blank, box));
  const seen =
    masks.hidden.length > 0 && pairing.differences.length === 0 ? boxes.filter((box) => !isBlank(box)) : boxes;
  return seen.length > 0 ? [boundsOf(seen)] : [];
}

function reachOf(mark: Mark): Box {
  const isGuess = mark.kind === 'glyph' && mark.glyph.substitute !== undefined;
  return isGuess ? grow(mark.box, OVERHANG * scaleOf(mark.run.matrix)) : mark.box;
}
