import { type Attributes, addAttributes, type Item, item, lineOf } from '../../snapshot/item.js';
import { child, childrenOf, type Element, valueAt } from '../xml.js';
import { fingerprint, unknown } from './fingerprint.js';
import { formatCount } from './labels.js';
import { bare } from './names.js';
import { propertiesOf, withProperties } from './properties.js';
import { guarded, type Scope } from './scope.js';
import type { Styles } from './styles.js';

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const KNOWN = ['w:num', 'w:abstractNum', 'w:numPicBullet', 'w:numIdMacAtCleanup'];

interface List {
  levels: (Element | undefined)[];
  /** Shared by the lists of one definition, which continue each other. */
  counts: (number | undefined)[];
  /** Where each level starts again, until it has done so. */
  restarts: (string | undefined)[];
  look: Look;
}

/** Lists that look alike share a number, given by first use. Their labels tell where one starts again. */
interface Look {
  number: number;
  lines: Item[][];
  used: Set<number>;
}

export class Lists {
  private readonly byId = new Map<string, Element>();
  private readonly lists = new Map<string, List | undefined>();
  private readonly counts = new Map<Element, List['counts']>();
  private readonly looks = new Map<string, Look>();

  constructor(
    private readonly root: Element | undefined,
    private readonly styles: Styles,
    private readonly scope: Scope,
  ) {
    for (const entry of root?.children ?? []) {
      const { 'w:numId': list, 'w:abstractNumId': definition, 'w:numPicBulletId': picture } = entry.attributes;
      this.byId.set(`${entry.name} ${list ?? definition ?? picture}`, entry);
    }
  }

  /** Counts a paragraph with these properties, and gives its list, level and label. */
  next(own: Element | undefined): Attributes {
    const id = this.styles.inherited(own, 'w:numPr', 'w:numId');
    if (id === undefined || id === '0') return {};
    if (!this.lists.has(id)) this.lists.set(id, this.resolve(id));
    const list = this.lists.get(id);
    if (!list) return { list: 'undefined' };
    const { levels, counts, restarts, look } = list;
    const styled = levels.findIndex((level) => level && (valueAt(level, 'w:pStyle') ?? 0) === valueAt(own, 'w:pStyle'));
    const depth = Number(this.styles.inherited(own, 'w:numPr', 'w:ilvl') ?? Math.max(styled, 0));
    const place = { list: look.number, level: depth + 1 };
    if (!levels[depth]) return place;
    look.used.add(depth);

    const startOf = (at: number): number => Number(restarts[at] ?? valueAt(levels[at], 'w:start') ?? 0);
    const last = restarts[depth] === undefined ? counts[depth] : undefined;
    for (const at of LEVELS) {
      if (at < depth) counts[at] ??= startOf(at);
      else if (at === depth) counts[at] = last === undefined ? startOf(at) : last + 1;
      else if (depth < Number(valueAt(levels[at], 'w:lvlRestart') ?? at)) counts[at] = undefined;
    }
    restarts[depth] = undefined;
    if (valueAt(levels[depth], 'w:numFmt') === 'bullet') return { ...place, label: 'bullet' };
    const isLegal = child(levels[depth], 'w:isLgl') !== undefined;
    const label = (valueAt(levels[depth], 'w:lvlText') ?? '').replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      return formatCount(counts[at] ?? startOf(at), isLegal ? undefined : valueAt(levels[at], 'w:numFmt'));
    });
    return { ...place, label: bare(label) };
  }

  list(): Item[] {
    const others = this.root?.children.filter(({ name }) => !KNOWN.includes(name)) ?? [];
    const lists = [...this.looks.values()].map(({ number, lines, used }) =>
      item('list', String(number), {}, lines.filter((_, depth) => used.has(depth)).flat()),
    );
    return [...lists, ...others.map((other) => unknown(other, this.scope))];
  }

  private resolve(id: string): List | undefined {
    let definition = this.definitionOf(id);
    const linked = this.styles.byId.get(valueAt(definition, 'w:numStyleLink') ?? '\0');
    if (linked) definition = this.definitionOf(valueAt(linked, 'w:pPr', 'w:numPr', 'w:numId'));
    if (!definition) return undefined;
    const at = (holder: Element | undefined, name: string, depth: number): Element | undefined =>
      childrenOf(holder, name).find(({ attributes }) => Number(attributes['w:ilvl']) === depth);
    const overrides = LEVELS.map((depth) => at(this.byId.get(`w:num ${id}`), 'w:lvlOverride', depth));
    const levels = LEVELS.map((depth) => child(overrides[depth], 'w:lvl') ?? at(definition, 'w:lvl', depth));

    const lines = levels.map((level, depth) => (level ? guarded(() => [this.describe(level, depth)]) : []));
    const key = lines.flat().map(lineOf).join('\n');
    const look = this.looks.get(key) ?? { number: this.looks.size + 1, lines, used: new Set() };
    const counts = this.counts.get(definition) ?? [];
    this.looks.set(key, look);
    this.counts.set(definition, counts);
    return { levels, counts, look, restarts: overrides.map((override) => valueAt(override, 'w:startOverride')) };
  }

  private definitionOf(id: string | undefined): Element | undefined {
    return this.byId.get(`w:abstractNum ${valueAt(this.byId.get(`w:num ${id}`), 'w:abstractNumId')}`);
  }

  private describe(level: Element, depth: number): Item {
    const scope: Scope = { ...this.scope, styleName: (id) => this.styles.name(id, false) };
    const picture = this.byId.get(`w:numPicBullet ${valueAt(level, 'w:lvlPicBulletId')}`);
    const line = withProperties(
      item('level', String(depth + 1)),
      propertiesOf(level, scope, ['w:ilvl', 'w:lvlPicBulletId']),
    );
    this.styles.name(valueAt(level, 'w:rPr', 'w:rStyle') ?? '\0', true);
    return addAttributes(line, { picture: picture && fingerprint({ ...picture, attributes: {} }, scope) });
  }
}
