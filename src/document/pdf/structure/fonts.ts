import { type Item, item, lineOf, sorted, word } from '../../snapshot/item.js';
import type { PdfDict } from '../objects/objects.js';
import type { Source } from './source.js';
import { entry } from './values.js';

const SUBSET_TAG = /^([A-Z]{6}\+)+/;

/** The fonts that show text. Subsets of one font are one line. */
export function readFonts(source: Source, fonts: Set<PdfDict>): Item[] {
  const { objects } = source;
  const items = [...fonts].map((font) => {
    const [descendant = font] = objects.list(font, 'DescendantFonts');
    const descriptor = objects.dict(descendant, 'FontDescriptor');
    const name = objects.name(font, 'BaseFont') ?? objects.name(descriptor, 'FontName') ?? 'unnamed';
    const type = entry(source, descendant, 'Subtype');
    return item('font', word(source.reading.name(name).replace(SUBSET_TAG, '')), {
      type,
      embedded: String(
        type === 'Type3' || ['FontFile', 'FontFile2', 'FontFile3'].some((key) => objects.stream(descriptor, key)),
      ),
      'unicode-map': String(objects.get(font, 'ToUnicode') !== null),
    });
  });
  return sorted([...new Map(items.map((font) => [lineOf(font), font])).values()]);
}
