import { type Item, item, sorted } from '../../snapshot/item.js';
import { child, childrenOf, type Element, valueAt } from '../xml.js';
import { unknown } from './fingerprint.js';
import { bare, isOn } from './names.js';
import { propertiesOf, withProperties } from './properties.js';
import type { Scope } from './scope.js';

const KNOWN = ['w:style', 'w:docDefaults', 'w:latentStyles'];
/** The name and ID are on the line already. The rest is how Word's gallery sorts and hides a style as it is used. */
const UNLISTED = 'w:name w:styleId w:tblStylePr w:uiPriority w:semiHidden w:unhideWhenUsed w:qFormat'.split(' ');
const BODY_TEXT_LEVEL = 9;

/** Styles go by their names, since their IDs depend on the language of the Word that wrote them. */
export class Styles {
  readonly byId = new Map<string, Element>();
  private readonly used: Set<Element>;
  private readonly chains = new Map<string | undefined, Element[]>();
  private readonly normal: Element | undefined;

  constructor(private readonly root: Element | undefined) {
    const all = childrenOf(root, 'w:style');
    for (const style of all) this.byId.set(style.attributes['w:styleId'] ?? '', style);
    const defaults = all.filter(({ attributes }) => isOn(attributes['w:default']));
    this.used = new Set(defaults);
    this.normal = defaults.findLast(({ attributes }) => attributes['w:type'] === 'paragraph');
  }

  name(id: string, isUsed: boolean): string {
    const style = this.byId.get(id);
    if (style && isUsed) this.used.add(style);
    return style ? nameOf(style) : `${bare(id)},undefined`;
  }

  isNormal(id: string | undefined): boolean {
    return id === undefined || (this.normal !== undefined && this.byId.get(id) === this.normal);
  }

  /** The value at `path` in a paragraph's properties, or else in the nearest of its styles that has one. */
  inherited(own: Element | undefined, ...path: string[]): string | undefined {
    let value = valueAt(own, ...path);
    for (const style of this.chainOf(valueAt(own, 'w:pStyle'))) value ??= valueAt(style, 'w:pPr', ...path);
    return value;
  }

  /** From 1. Word gives its own heading styles their level whatever they say. */
  headingLevel(own: Element | undefined): number | undefined {
    const named = this.chainOf(valueAt(own, 'w:pStyle')).map((style) => /^heading_(\d)$/.exec(nameOf(style))?.[1]);
    const outline = this.inherited(own, 'w:outlineLvl');
    if (outline === undefined) return Number(named.find(Boolean)) || undefined;
    return Number(outline) < BODY_TEXT_LEVEL ? Number(outline) + 1 : undefined;
  }

  /** The language of ordinary text. It is taken out of the styles, so that a change to it is told once. */
  takeLanguage(): string | undefined {
    const holders = [this.normal, child(this.root, 'w:docDefaults', 'w:rPrDefault')];
    const found = holders.map((holder) => child(holder, 'w:rPr', 'w:lang')).find((own) => own?.attributes['w:val']);
    const language = found?.attributes['w:val'];
    delete found?.attributes['w:val'];
    return language;
  }

  /** Each with its own properties only, so that a change is told once, in the style that has it. */
  list(scope: Scope): Item[] {
    const defaults = (child(this.root, 'w:docDefaults')?.children ?? []).map((holder) => propertiesOf(holder, scope));
    const styles: Item[] = [];
    // Reading a style adds its parent to the set.
    for (const style of this.used) {
      const parts = childrenOf(style, 'w:tblStylePr').map((part) =>
        withProperties(
          item('table-part', bare(part.attributes['w:type'] ?? '')),
          propertiesOf(part, scope, ['w:type']),
        ),
      );
      styles.push(
        withProperties(item('style', nameOf(style), {}, sorted(parts)), propertiesOf(style, scope, UNLISTED)),
      );
    }
    const others = this.root?.children.filter(({ name }) => !KNOWN.includes(name)) ?? [];
    return [
      withProperties(item('defaults'), ...defaults),
      ...sorted(styles),
      ...others.map((own) => unknown(own, scope)),
    ];
  }

  private chainOf(id: string | undefined): Element[] {
    const known = this.chains.get(id);
    if (known) return known;
    const chain = new Set<Element>();
    let style = this.byId.get(id ?? '\0') ?? this.normal;
    for (; style && !chain.has(style); style = this.byId.get(valueAt(style, 'w:basedOn') ?? '\0')) chain.add(style);
    this.chains.set(id, [...chain]);
    return [...chain];
  }
}

/** Word reads the names of its own styles in either case. */
function nameOf(style: Element): string {
  const name = valueAt(style, 'w:name') ?? style.attributes['w:styleId'] ?? '';
  return bare(name.replace(/^Heading(?= \d$)/, 'heading'));
}
