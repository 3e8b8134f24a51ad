import type { Item } from '../../document/snapshot/item.js';
import { PARAGRAPH, RUN } from '../../document/snapshot/spans.js';
import { type Pair, SIDES } from '../../model/sides.js';
import type { Edit } from './edits.js';
import type { Node } from './nodes.js';

/** Properties for which the nearest style simply wins. Bold toggles, and a font may give way to the theme's. */
const INHERITED = /^(size|size-complex|color|align|spacing-(before|after|line))$/;

/** Where only one side of a Word edit sets a property itself, shows the value that the other takes from its styles. */
export function withInheritedValues(edit: Edit, styles: Pair<Item[]>): Edit {
  const shown: Edit['shown'] = {};
  for (const side of SIDES) {
    const node = edit[side];
    if (!node || (node.type !== RUN && node.type !== PARAGRAPH)) continue;
    const taken = (edit.keys ?? []).flatMap((key): [string, string][] => {
      const value = INHERITED.test(key) && !node.attributes.has(key) && inherited(node, key, styles[side]);
      return value ? [[key, `${value} (from the style)`]] : [];
    });
    if (taken.length > 0) shown[side] = new Map([...node.item.attributes, ...taken]);
  }
  return { ...edit, shown };
}

function inherited(node: Node, key: string, styles: Item[]): string | undefined {
  // A table's style has a say that depends on the cell.
  for (let at = node.parent; at; at = at.parent)
    if (at.type === 'table' && at.attributes.has('style')) return undefined;
  const normal = styles.find(
    ({ attributes }) => attributes.get('default') === '1' && attributes.get('type') === 'paragraph',
  );
  const paragraph = node.type === RUN ? node.parent : node;
  const chain = new Set<Item>();
  for (let name of [node.attributes.get('style'), paragraph?.attributes.get('style') ?? normal?.value]) {
    while (name) {
      const style = styles.find(({ value }) => value === name);
      if (!style) return undefined;
      name = chain.has(style) ? undefined : style.attributes.get('based-on');
      chain.add(style);
    }
  }
  const holders = [...chain, ...styles.filter(({ type }) => type === 'defaults')];
  return holders.find(({ attributes }) => attributes.has(key))?.attributes.get(key);
}
