import { sha256 } from '../../model/digest.js';
import type { PageResult } from '../../model/report.js';
import type { AnyReport } from '../../model/suite.js';
import { filesOf } from '../../model/suite.js';
import { mapImages, mapResults, readImage, resultWithoutImages } from '../images.js';
import { patchBetween } from './patch.js';

/** Past this, browsers struggle to open the file. */
const MOST_BYTES = 250_000_000;

/**
 * Gives each distinct image an inert element, which a browser neither decodes nor lays out, and the report with those
 * elements' ids for paths.
 */
export async function embedImages(
  report: AnyReport,
  mostBytes: number = MOST_BYTES,
): Promise<{ report: AnyReport; elements: Buffer[] }> {
  const store = new ImageStore();
  const leftOut = new Set<PageResult>();
  for (const result of filesOf(report).flatMap((file) => file.report?.results ?? [])) {
    if (store.bytes < mostBytes) await store.addPage(result);
    else if (result.images) leftOut.add(result);
  }
  for (const { first_page } of filesOf(report)) {
    if (first_page && store.bytes < mostBytes) await store.add(first_page);
  }
  const kept = mapResults(report, (result) => {
    if (!leftOut.has(result)) return result;
    const note = `no pictures, to keep this report small enough to open; see them with --pages ${result.page}`;
    return { ...resultWithoutImages(result), notes: [...result.notes, note] };
  });
  return { report: mapImages(kept, (path) => store.ids.get(path) ?? ''), elements: [...store.elements.values()] };
}

class ImageStore {
  /** By path. */
  readonly ids = new Map<string, string>();
  /** By id. */
  readonly elements = new Map<string, Buffer>();
  bytes = 0;

  /** In the order in which the viewer needs them. */
  async addPage({ images, regions }: PageResult): Promise<void> {
    const original = images?.original ? await this.add(images.original) : undefined;
    if (images?.candidate) await this.add(images.candidate, original);
    const closeUps = regions.flatMap(({ close_up }) => [close_up?.original, close_up?.candidate]);
    for (const path of [...closeUps, images?.ssim_map]) {
      if (path) await this.add(path);
    }
  }

  async add(path: string, base?: Buffer): Promise<Buffer> {
    const png = await readImage(path);
    const id = idOf(png);
    this.ids.set(path, id);
    if (this.elements.has(id)) return png;
    const patch = base && (await patchBetween(base, png));
    if (!base || !patch) this.keep(id, '', png);
    else {
      // The same date on every page gives the same patch.
      const patchId = idOf(patch.png);
      this.keep(patchId, '', patch.png);
      this.keep(id, ` data-base="${idOf(base)}" data-patch="${patchId}" data-bands='${JSON.stringify(patch.bands)}'`);
    }
    return png;
  }

  private keep(id: string, recipe: string, png?: Buffer): void {
    if (this.elements.has(id)) return;
    const element = Buffer.from(
      `<script type="text/plain" id="${id}"${recipe}>${png?.toString('base64') ?? ''}</script>\n`,
    );
    this.elements.set(id, element);
    this.bytes += element.length;
  }
}

function idOf(png: Buffer): string {
  return `png-${sha256(png).slice(0, 32)}`;
}
