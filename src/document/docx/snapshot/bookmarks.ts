import { flatten, type Item, quoted, textOf } from '../../snapshot/item.js';
import { PARAGRAPH } from '../../snapshot/spans.js';

/** The names that Word and LibreOffice make up, such as `_Toc52817`. */
const MADE_UP = /\b(_Toc|_Ref|_Hl[kt]|__\w+?__)\w*\d\b/g;

/** Such a bookmark is named for its paragraph instead, as are the links and fields that cite it. */
export function renameBookmarks(items: Item[]): void {
  const all = flatten(items);
  const names = new Map<string, string>();
  const uses = new Map<string, number>();
  let text = '';
  for (const { type, value, attributes } of all) {
    if (type === PARAGRAPH) text = textOf(value);
    if (type !== 'bookmark') continue;
    const renamed = textOf(attributes.get('name')).replace(MADE_UP, (name, kind: string) => {
      const base = `${kind}(${text})`;
      const count = (uses.get(base) ?? 0) + 1;
      uses.set(base, count);
      names.set(name, count > 1 ? base + count : base);
      return kind;
    });
    attributes.set('name', quoted(renamed));
  }
  if (names.size === 0) return;
  for (const { type, attributes } of all) {
    const key = type === 'link' ? 'to' : 'code';
    const cited = type === 'link' || type === 'field' ? textOf(attributes.get(key)) : '';
    if (cited) attributes.set(key, quoted(cited.replace(MADE_UP, (name) => names.get(name) ?? name)));
  }
}
