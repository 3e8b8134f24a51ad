import { type Item, item } from '../../snapshot/item.js';
import type { Holder, PdfDict } from '../objects/objects.js';
import { LETTER, rotationOf } from '../objects/pages.js';
import { actionsOf } from './actions.js';
import { associatedFiles } from './attachments.js';
import { details } from './details.js';
import { edgesOf, type Source } from './source.js';
import { entries, entry, printValue } from './values.js';

const LABEL_STYLES = new Map([
  ['D', 'decimal'],
  ['R', 'upper-roman'],
  ['r', 'lower-roman'],
  ['A', 'upper-letters'],
  ['a', 'lower-letters'],
]);

/** Labels are printed on the page where their numbering starts, so that an inserted page changes no other's line. */
export function readPageList(source: Source): Item[] {
  const { objects, tree } = source;
  if (!tree.complete) source.fault('some pages are missing from the page tree');
  const labels = new Map(source.treeEntries(source.catalog.get('PageLabels'), 'Nums'));
  return tree.pages.map((page, index) => {
    const { dict } = page;
    source.checkPage(page);
    const box = (numbers: number[] | undefined): string | undefined => numbers && printValue(source, edgesOf(numbers));
    const media = box(page.mediaBox ?? LETTER);
    const crop = box(page.cropBox) ?? media;
    const unlessSame = (own: string | undefined, fallback: string | undefined): string | false | undefined =>
      own !== fallback && own;
    const label = labels.get(index);
    const attributes = {
      'media-box': media,
      'crop-box': unlessSame(crop, media),
      'bleed-box': unlessSame(box(objects.numbers(dict, 'BleedBox')), crop),
      'trim-box': unlessSame(box(objects.numbers(dict, 'TrimBox')), crop),
      'art-box': unlessSame(box(objects.numbers(dict, 'ArtBox')), crop),
      rotation: rotationOf(page) || undefined,
      'user-unit': unlessSame(entry(source, dict, 'UserUnit'), '1'),
      labels: label !== undefined && (LABEL_STYLES.get(objects.name(label, 'S') ?? '') ?? 'unnumbered'),
      'label-prefix': unlessSame(entry(source, label, 'P'), '""'),
      'label-start': unlessSame(entry(source, label, 'St'), '1'),
      ...entries(source, dict, { 'tab-order': 'Tabs' }),
      ...details(source, 'page', dict),
    };
    return item(
      'page',
      String(index + 1),
      attributes,
      source.part(() => [...actionsOf(source, dict), ...associatedFiles(source, dict)]),
    );
  });
}

export function readBookmarks(source: Source): Item[] {
  const { objects } = source;
  const seen = new Set<object>();
  const under = (parent: Holder, depth: number): Item[] => {
    const items: Item[] = [];
    let at: PdfDict | undefined = objects.dict(parent, 'First');
    for (; at && source.mayEnter(at, seen, depth); at = objects.dict(at, 'Next')) {
      const bookmark = at;
      const closed = (objects.number(bookmark, 'Count') ?? 0) < 0;
      const children = source.part(() => [...actionsOf(source, bookmark), ...under(bookmark, depth + 1)]);
      items.push(
        item(
          'bookmark',
          entry(source, bookmark, 'Title'),
          { closed, ...details(source, 'bookmark', bookmark) },
          children,
        ),
      );
    }
    return items;
  };
  return under(source.catalog.get('Outlines'), 0);
}
