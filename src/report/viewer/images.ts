import type { Band } from '../html/view.js';

/** Every view and close-up of a page needs the same patched picture. */
let lastPatched: { id: string; url: Promise<string> } | undefined;

/** Decodes an embedded image. It may lie in a part of the file that the browser has yet to read. */
export async function loadImage(id: string, description: string): Promise<HTMLImageElement> {
  const source = await whenRead(id);
  const { base, patch, bands } = source?.dataset ?? {};
  if (!base || !patch || !bands) return decode(`data:image/png;base64,${source?.textContent}`, description);
  if (lastPatched?.id !== id) {
    const parts = Promise.all([loadImage(base, description), loadImage(patch, description)]);
    lastPatched = { id, url: parts.then(([original, rows]) => patched(original, rows, JSON.parse(bands))) };
  }
  return decode(await lastPatched.url, description);
}

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw a picture of this size.');
  return context;
}

async function whenRead(id: string): Promise<HTMLElement | null> {
  // An element is whole once something follows it.
  while (document.readyState === 'loading' && !document.getElementById(id)?.nextSibling) {
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  return document.getElementById(id);
}

function decode(url: string, description: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { alt: description, draggable: false, src: url });
    image.addEventListener('load', () => resolve(image));
    image.addEventListener('error', () => reject(new Error(`Cannot show this picture: ${description}.`)));
  });
}

/** An image, not the canvas: browsers scale the two differently, and the sides must look alike where they are. */
function patched(base: HTMLImageElement, patch: HTMLImageElement, bands: Band[]): string {
  const { naturalWidth: width, naturalHeight } = base;
  const context = blankCanvas(width, naturalHeight);
  context.drawImage(base, 0, 0);
  let from = 0;
  for (const { y, height } of bands) {
    context.drawImage(patch, 0, from, width, height, 0, y, width, height);
    from += height;
  }
  return context.canvas.toDataURL();
}
