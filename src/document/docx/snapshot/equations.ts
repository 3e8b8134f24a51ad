import { type Item, item, quoted } from '../../snapshot/item.js';
import { type Element, element, localName } from '../xml.js';
import { fingerprint } from './fingerprint.js';
import type { Scope } from './scope.js';

/** An equation's text with its structure spelled out, as in `f(num(a)den(b))`, and a hash of its formatting. */
export function readEquation(root: Element, scope: Scope): Item {
  const spell = ({ name, text, children }: Element): string => {
    if (name === 'm:t' || name === 'w:t' || name.endsWith('Pr')) return text;
    const inner = children.map(spell).join('');
    return /^m:(?!r$|oMath)/.test(name) ? `${localName(name)}(${inner})` : inner;
  };
  const details = fingerprint(root, scope, { element: (found) => withoutText(found, scope) });
  return item('equation', undefined, { text: quoted(spell(root)), display: root.name === 'm:oMathPara', details });
}

/** Neighbouring runs that look alike count as one. Of their text, only the places where the look changes are kept. */
export function withoutText(holder: Element, scope: Scope): Element {
  const children: Element[] = [];
  let last: { look: string; length: number } | undefined;
  for (const below of holder.children.filter(({ name }) => !/^([amw]:t|w:bookmark\w+)$/.test(name))) {
    const look = /^[am]:r$/.test(below.name) ? fingerprint(withoutText(below, scope), scope) : '';
    if (look && last && look !== last.look) children.push(element(`after-${last.length}`));
    if (look !== last?.look) children.push(below);
    const length = below.children.reduce((sum, { text }) => sum + text.length, last?.length ?? 0);
    last = look ? { look, length } : undefined;
  }
  return { ...holder, children };
}
