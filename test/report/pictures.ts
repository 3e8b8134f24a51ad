// Reports whose images Poppler really drew, from pages that the test describes.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { toPixels } from '../../src/model/box.js';
import { makePdf } from '../support/pdf.js';

let drawn = 0;

/** The path of a PNG of one page, or of the `box` in it. */
export function draw(folder, page, { dpi = 72, box, grey = false } = {}) {
  const root = join(folder, `drawn-${++drawn}`);
  const pixels = box && toPixels(box, dpi);
  const slice = pixels ? ['-x', pixels.x, '-y', pixels.y, '-W', pixels.width, '-H', pixels.height] : [];
  const args = ['-png', '-singlefile', '-r', dpi, ...slice, ...(grey ? ['-gray'] : []), '-', root];
  execFileSync('pdftoppm', args.map(String), { input: makePdf([page]) });
  return `${root}.png`;
}

export function pageImages(folder, original, candidate, dpi = 72) {
  const [before, after] = [original, candidate].map((page) => (page === null ? null : draw(folder, page, { dpi })));
  return {
    dpi,
    original: before,
    candidate: after,
    ssim_map: before && after && draw(folder, '', { dpi, grey: true }),
  };
}

export function closeUp(folder, original, candidate, box) {
  return {
    box,
    original: draw(folder, original, { dpi: 288, box }),
    candidate: draw(folder, candidate, { dpi: 288, box }),
  };
}
