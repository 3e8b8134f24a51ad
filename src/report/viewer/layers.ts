import { type Box, boxOf, grow, type Point, type Size, toPixels, toPoints } from '../../model/box.js';
import { awaitSides, SIDES, type Side } from '../../model/sides.js';
import type { ViewMark, ViewPage } from '../html/view.js';
import { drawDifference, INKS } from './difference.js';
import { type Child, element, place, SIDE_NAMES } from './dom.js';
import { loadImage } from './images.js';

/** What one pane shows. */
export interface Layer {
  name: Side | 'difference' | 'ssim';
  caption: Child[];
  /** Placed on the page, in points; or why there is no picture. */
  picture(): Promise<HTMLElement | string>;
}

export const MODES = ['Side by side', 'Slider', 'Blink', 'Difference', 'SSIM map'] as const;

export type Mode = (typeof MODES)[number];

const LETTER = { width: 612, height: 792 };
const LEGEND = {
  removed: 'lighter or removed',
  added: 'darker or added',
  recoloured: 'other colour',
  unmarked: 'outside the marks',
};

export function isAvailable(mode: Mode, { images }: ViewPage): boolean {
  if (mode === 'Side by side') return true;
  return Boolean(mode === 'SSIM map' ? images?.ssim_map : images?.original && images.candidate);
}

export function layersOf(mode: Mode, page: ViewPage): Layer[] {
  if (mode === 'Difference') return [differenceLayer(page)];
  if (mode === 'SSIM map') return [ssimLayer(page)];
  return SIDES.map((side) => sideLayer(side, page));
}

/** Large enough for both sides, in points. */
export function extentOf({ size }: ViewPage): Size {
  const sizes = SIDES.flatMap((side) => size?.[side] ?? []);
  if (sizes.length === 0) return LETTER;
  return {
    width: Math.max(...sizes.map(({ width }) => width)),
    height: Math.max(...sizes.map(({ height }) => height)),
  };
}

/** One side's picture, placed on the page; or why there is none. */
export async function sidePicture(
  side: Side,
  { images, pairing }: ViewPage,
  description: string,
): Promise<HTMLElement | string> {
  const id = images?.[side];
  const absent = pairing === (side === 'original' ? 'inserted' : 'removed');
  if (!id) return absent ? `This page is not in the ${side}.` : 'There is no picture of this page.';
  return placeImage(await loadImage(id, description), images.dpi, side === 'candidate' ? images.shift : { x: 0, y: 0 });
}

function sideLayer(side: Side, page: ViewPage): Layer {
  const size = page.verdict === 'FAIL(size)' && page.size?.[side];
  const { numbers } = page;
  const number = numbers.original !== numbers.candidate && numbers[side] !== null && `, page ${numbers[side]}`;
  return {
    name: side,
    caption: [SIDE_NAMES[side], number, size && ` ${Math.round(size.width)}×${Math.round(size.height)} pt`],
    picture: () => sidePicture(side, page, `${page.title}, ${side}`),
  };
}

function differenceLayer(page: ViewPage): Layer {
  const keys = (Object.keys(LEGEND) as (keyof typeof LEGEND)[]).map((ink) => {
    const swatch = element('i', { class: 'swatch' });
    swatch.style.background = `rgb(${INKS[ink].join(' ')})`;
    return element('span', {}, swatch, LEGEND[ink]);
  });
  return {
    name: 'difference',
    caption: keys,
    async picture() {
      const { images } = page;
      if (!images) return 'There are no pictures to compare.';
      const sides = await awaitSides((side) => loadImage(images[side] ?? '', side));
      const inPixels = (boxes: Box[]): Box[] => boxes.map((box) => toPixels(box, images.dpi));
      const canvas = drawDifference(sides, images.shift, inPixels(changedBoxes(page)), inPixels(boxesOf(page, 'mask')));
      canvas.setAttribute('role', 'img');
      canvas.setAttribute('aria-label', `${page.title}, with its differences highlighted`);
      return place(canvas, toPoints(boxOf(canvas), images.dpi));
    },
  };
}

/** The whole page, if it failed for more than its marks and what they pushed along. */
function changedBoxes(page: ViewPage): Box[] {
  const boxes = boxesOf(page, 'change').map((box) => grow(box, 2));
  const unlocated = boxes.length === 0 || page.findings.some(({ tone }) => tone === 'problem');
  return unlocated && page.verdict !== 'PASS' && !page.flowed ? [grow(boxOf(extentOf(page)), 100)] : boxes;
}

function boxesOf({ marks }: ViewPage, wanted: ViewMark['tone']): Box[] {
  return marks.filter(({ tone, shape }) => tone === wanted && shape !== 'gap').map(({ box }) => box);
}

function ssimLayer({ images, title }: ViewPage): Layer {
  return {
    name: 'ssim',
    caption: ['SSIM map: white is alike'],
    async picture() {
      if (!images?.ssim_map) return 'There is no SSIM map of this page.';
      // The map covers only the overlap of the two sides.
      const corner = { x: Math.max(0, images.shift.x), y: Math.max(0, images.shift.y) };
      return placeImage(await loadImage(images.ssim_map, `${title}, SSIM map`), images.dpi, corner);
    },
  };
}

function placeImage(image: HTMLImageElement, dpi: number, cornerPixels: Point): HTMLElement {
  return place(image, toPoints({ ...cornerPixels, width: image.naturalWidth, height: image.naturalHeight }, dpi));
}
