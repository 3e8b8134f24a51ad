import { type Item, quoted } from '../../snapshot/item.js';
import { type Element, localName } from '../xml.js';
import { describeTarget } from './fingerprint.js';
import { bare, isText, keyOf, plainValue, points } from './names.js';
import type { Scope } from './scope.js';

export type Properties = [key: string, value: string][];

/** Numbers that a save hands out anew, and hints for Word's own dialogs. */
const DROPPED = new Set(
  'w:id w:rsid w:rsids x:paraId x:docId w:tplc w:tentative w:history w:displacedByCustomXml'.split(' '),
);
const USED_STYLES = new Set(['w:pStyle', 'w:rStyle', 'w:tblStyle', 'w:basedOn']);
const NAMED_STYLES = new Set(['w:next', 'w:link']);
/** Empty, these say nothing. Any other empty element is a switch that is on. */
const GROUP = /(Pr|PrEx|Borders|Bdr|Mar|:tabs|:rFonts|:ind|:spacing|:lang|:cols|:compat)$/;
const FONT_SLOTS = ['w:ascii', 'w:hAnsi', 'w:eastAsia', 'w:cs'];

/**
 * Every attribute and element below `holder`, known or not, as `key=value` in the order of the keys.
 * `skipped` names those that the caller reads itself.
 */
export function propertiesOf(holder: Element | undefined, scope: Scope, skipped: string[] = [], key = ''): Properties {
  if (!holder) return [];
  // A long document repeats a few sets of properties many thousands of times.
  const known = scope.described.get(scope.part) ?? new Map<string, Properties>();
  scope.described.set(scope.part, known);
  const spelling = `${key} ${skipped} ${spell(holder)}`;
  const properties = known.get(spelling) ?? describe(holder, scope, skipped, key);
  known.set(spelling, properties);
  return properties;
}

/** A key that the item has already is kept beside it. */
export function withProperties(entry: Item, ...lists: Properties[]): Item {
  for (const list of lists) {
    for (let [key, value] of list) {
      while (entry.attributes.has(key) || key === 'at' || key === 'page') key += '+';
      entry.attributes.set(key, value);
    }
  }
  return entry;
}

/** An element's own attributes, without what lies in it. */
export function attributesOf(own: Element, scope: Scope, skipped: string[] = []): Properties {
  const isBare = own.text === '' && Object.keys(own.attributes).length === 0;
  return isBare ? [] : propertiesOf({ ...own, children: [] }, scope, skipped);
}

function spell({ name, attributes, text, children }: Element): string {
  let spelling = `${name}\0${text}`;
  for (const key in attributes) spelling += `\0${key}\0${attributes[key]}`;
  for (const below of children) spelling += `\x01${spell(below)}`;
  return `${spelling}\x02`;
}

function describe(holder: Element, scope: Scope, skipped: string[], key: string): Properties {
  const found: Properties = [];
  collect(holder, key, { scope, skipped, found });
  found.sort(([a], [b]) => Number(a > b) - Number(a < b));
  // What repeats, such as tab stops, is numbered from the second on.
  let repeats = 1;
  return found.map(([own, value], index) => {
    repeats = own === found[index - 1]?.[0] ? repeats + 1 : 1;
    return [repeats > 1 ? `${own}.${repeats}` : own, value];
  });
}

interface Walk {
  scope: Scope;
  skipped: string[];
  found: Properties;
}

function collect(holder: Element, key: string, walk: Walk): void {
  const { scope, skipped, found } = walk;
  const add = (own: string, value: string, isMain = false): void => {
    found.push([own || 'value', isText(own) ? quoted(value) : plainValue(own, value, isMain)]);
  };
  const { whole, rest } = shorthand(holder, scope);
  if (whole !== undefined) found.push([key || 'value', whole]);
  for (const name in rest) {
    if (DROPPED.has(name) || skipped.includes(name)) continue;
    const value = rest[name] as string;
    if (name.startsWith('r:')) found.push([join(key, 'target'), describeTarget(scope, value)]);
    else if (localName(name) === 'val') add(key, value, true);
    else add(join(key, keyOf(name)), value);
  }
  if (holder.text) add(key, holder.text);
  for (const below of holder.children) {
    if (DROPPED.has(below.name) || skipped.includes(below.name)) continue;
    const [own, before] = [join(key, keyOf(below.name)), found.length];
    collect(below, own, walk);
    if (found.length === before && !GROUP.test(below.name)) found.push([own, 'true']);
  }
}

/** One value for attributes that a reader takes in together, and the attributes that it leaves. */
function shorthand({ name, attributes }: Element, scope: Scope): { whole?: string; rest: Record<string, string> } {
  const taking = (whole: string, ...taken: string[]): ReturnType<typeof shorthand> => ({
    whole,
    rest: Object.fromEntries(Object.entries(attributes).filter(([key]) => !taken.includes(key))),
  });
  const { 'w:val': value = '', 'w:w': width, 'w:type': type, 'w:sz': thickness, 'w:ascii': font } = attributes;
  if (USED_STYLES.has(name) || NAMED_STYLES.has(name)) {
    return taking(scope.styleName(value, USED_STYLES.has(name)), 'w:val');
  }
  if (name === 'w:numId') return taking(value === '0' ? 'none' : 'set', 'w:val');
  if (name === 'w:vMerge' || name === 'w:hMerge') return taking(bare(value || 'continue'), 'w:val');
  if (name === 'w:tab') return taking(`${bare(value)},${points(attributes['w:pos'] ?? '')}`, 'w:val', 'w:pos');
  if (name === 'w:rFonts' && font !== undefined && font === attributes['w:hAnsi']) {
    const alike = FONT_SLOTS.every((slot) => attributes[slot] === font) ? FONT_SLOTS : FONT_SLOTS.slice(0, 2);
    return taking(bare(font) + (alike === FONT_SLOTS ? ',all-scripts' : ''), ...alike);
  }
  if (width !== undefined && type !== undefined) {
    const share = width.endsWith('%') ? bare(width) : `${Number(width) / 50}%`;
    return taking(type === 'dxa' ? points(width) : type === 'pct' ? share : bare(type), 'w:w', 'w:type');
  }
  if (thickness === undefined) return { rest: attributes };
  const { 'w:color': color = 'auto', 'w:space': space = '0' } = attributes;
  const border = [bare(value), points(thickness, 8), plainValue('color', color, false)];
  return taking(border.join(), 'w:val', 'w:sz', 'w:color', space === '0' ? 'w:space' : '');
}

function join(above: string, own: string): string {
  return above && own ? `${above}-${own}` : above || own;
}
