import { addAttributes, flatten, type Item, item, quoted } from '../../snapshot/item.js';
import { child, type Element, element } from '../xml.js';
import { withoutText } from './equations.js';
import { type Extractor, fingerprint } from './fingerprint.js';
import { bare, emuPoints, isOn } from './names.js';
import { propertiesOf, withProperties } from './properties.js';
import type { Scope } from './scope.js';

/** The first of these that a drawing holds says what it is. */
const KINDS = Object.entries({
  'o:OLEObject': 'object',
  'c:chart': 'chart',
  'x:chart': 'chart',
  'dgm:relIds': 'diagram',
  'x:wgp': 'group',
  'x:wpc': 'group',
  'v:group': 'group',
  'w:txbxContent': 'text-box',
  'pic:pic': 'image',
  'v:imagedata': 'image',
});
/** What is not about where a drawing lies. `relativeHeight` is kept: it says which of two drawings is on top. */
const NOT_PLACEMENT = ['wp:extent', 'wp:docPr', 'a:graphic', 'wp:cNvGraphicFramePr', 'wp:wrapPolygon'];
const ABOUT = new Set(['wp:docPr', 'pic:cNvPr', 'x:cNvPr']);

type ReadBlocks = (holder: Element, scope: Scope) => Item[];

/** A picture, chart, diagram, shape or object, in either of Word's two drawing languages. */
export function readGraphic(root: Element, scope: Scope, readBlocks: ReadBlocks): Item {
  const inside = outsideTextBoxes(root);
  const kind = KINDS.find(([name]) => inside.some((found) => found.name === name))?.[1] ?? 'shape';
  const frame = child(root, 'wp:inline') ?? child(root, 'wp:anchor');
  const about = frame ? child(frame, 'wp:docPr') : inside.find(({ name }) => /^v:(?!shapetype)/.test(name));
  const { descr, alt = descr, title } = about?.attributes ?? {};
  const size = child(frame, 'wp:extent')?.attributes;
  const entry = item(kind, undefined, {
    alt: quoted(alt || undefined),
    title: quoted(title || undefined),
    name: quoted(nameOf(about) || undefined),
    decorative: inside.some(({ name, attributes }) => name === 'x:decorative' && isOn(attributes.val)),
    width: emuPoints(size?.cx),
    height: emuPoints(size?.cy),
    program: inside.flatMap(({ attributes }) => attributes.ProgID ?? []).map(bare)[0],
    floating: frame?.name === 'wp:anchor',
  });
  const placement = propertiesOf(frame, scope, NOT_PLACEMENT).filter(([, value]) => !/^0(pt)?$/.test(value));
  withProperties(entry, placement);

  const extractor: Extractor = {
    target: (description) => withProperties(entry, [[description.startsWith('"') ? 'url' : 'data', description]]),
    element: (found, within) => {
      const { name, attributes } = found;
      const list = (type: string, text: string): void => void (text && entry.children.push(item(type, quoted(text))));
      if (found === frame) return element(name, found.children.flatMap(notListed));
      if (name === 'w:txbxContent') {
        for (const block of readBlocks(found, within)) entry.children.push(block);
        return element(name);
      }
      if (name === 'a:p') list('text', textBelow(found, 'a:t').join(''));
      if (name === 'a:p' || name === 'a:r') return withoutText(found, within);
      if (/^c:(\w+Cache|\w+Lit|tx)$/.test(name)) list('values', valuesOf(found).join(' | '));
      if (name === 'a:graphicData') return without(found, 'uri');
      if (name === 'a:t' || name === 'c:v') return element(name);
      if (name === 'v:textpath') list('text', attributes.string ?? '');
      if (name === 'v:textpath') return without(found, 'string');
      if (/^(a:ext|wp:extent)$/.test(name) && attributes.cx === size?.cx && attributes.cy === size?.cy)
        return without(found, 'cx', 'cy');
      if (found !== about && !ABOUT.has(name)) return found;
      // Word repeats the alt text on the picture within.
      if (attributes.descr !== alt && found !== about) list('description', attributes.descr ?? '');
      return {
        ...without(found, 'id', 'name', 'descr', 'alt', 'title'),
        text: found === about ? '' : [nameOf(found), attributes.title].join(),
      };
    },
  };
  return addAttributes(entry, { details: fingerprint(root, scope, extractor) });
}

/** Word numbers the names of drawings as it numbers their IDs. */
function nameOf(about: Element | undefined): string {
  return about?.attributes.name?.replace(/ ?\d{1,10}$/, '') ?? '';
}

/** Of a drawing's frame, what its line does not spell out. */
function notListed(found: Element): Element[] {
  const isHashed = NOT_PLACEMENT.includes(found.name);
  return isHashed ? [found] : flatten([found]).filter(({ name }) => name === 'wp:wrapPolygon');
}

function outsideTextBoxes(root: Element): Element[] {
  return root.name === 'w:txbxContent' ? [root] : [root, ...root.children.flatMap(outsideTextBoxes)];
}

/** A chart's stored values. A series may hold its name without a list around it. */
function valuesOf(holder: Element): string[] {
  return holder.name === 'c:tx' ? [child(holder, 'c:v')?.text ?? ''] : textBelow(holder, 'c:v');
}

function textBelow(holder: Element, name: string): string[] {
  return flatten([holder]).flatMap((found) => (found.name === name ? found.text : []));
}

function without(found: Element, ...keys: string[]): Element {
  return {
    ...found,
    attributes: Object.fromEntries(Object.entries(found.attributes).filter(([key]) => !keys.includes(key))),
  };
}
