import { type Item, item, optional, quoted, sorted, word } from '../../snapshot/item.js';
import { CONTENT_TYPES, type Relationship } from '../package.js';
import { child, childrenOf, type Element, localName } from '../xml.js';
import { fingerprint, hashOfPart } from './fingerprint.js';
import { bare, hyphenate, keyOf } from './names.js';
import { propertiesOf, withProperties } from './properties.js';
import { guarded, optionalPart, type Scope } from './scope.js';

/** Properties that every save changes. Only that they are there is kept. */
const VOLATILE = new Set(['created', 'modified', 'lastPrinted', 'revision', 'Application', 'AppVersion']);
/** Counts and lists that follow from the content. */
const DERIVED = /^(TotalTime|Pages|Words|Characters(WithSpaces)?|Lines|Paragraphs|HeadingPairs|TitlesOfParts|HLinks)$/;
/** Settings that tell of the last editing session: its window, its spell check, its next shape ID. */
const SESSION = /^(w:(rsids|zoom|proofState|(hdrS|s)hapeDefaults)|x:docId)$/;
/** Relationships that mean something only where the content names them. */
const CITED = new Set(['hyperlink', 'image']);

/** The title apart, since it belongs to the document section. */
export function readMetadata(scope: Scope): { title: Item[]; metadata: Item[] } {
  const types = [
    'core-properties',
    'extended-properties',
    'extendedProperties',
    'custom-properties',
    'customProperties',
  ];
  const all = types.flatMap((type) => {
    const { root, faults } = optionalPart(scope, '', type);
    return [...(root?.children.flatMap((property) => readProperty(property, scope)) ?? []), ...faults];
  });
  return {
    title: all.filter(({ type }) => type === 'title'),
    metadata: sorted(all.filter(({ type }) => type !== 'title')),
  };
}

export function readSettings(main: Scope): Item[] {
  const { part, root, faults } = optionalPart(main, main.part, 'settings');
  const scope = { ...main, part };
  const settings = (root?.children ?? []).flatMap((found) =>
    /^w:(compat|docVars)$/.test(found.name) ? found.children : found,
  );
  const read = (setting: Element): Item[] => {
    const { 'w:name': name, 'w:val': value = '' } = setting.attributes;
    if (setting.name === 'w:docVar') return [item('variable', bare(name ?? ''), { value: quoted(value) })];
    const key = name ? hyphenate(name) : keyOf(setting.name) || localName(setting.name);
    // The notes named here are the separators, which their own sections list.
    const properties = propertiesOf(setting, scope, ['w:name', 'w:uri', 'w:footnote', 'w:endnote'], key)
      .filter(([own, set]) => own !== key || set !== 'true')
      .map(([own, set]): [string, string] => [own.slice(key.length + 1) || 'value', set]);
    return [withProperties(item('setting', key), properties)];
  };
  return [
    ...sorted(settings.flatMap((found) => (SESSION.test(found.name) ? [] : guarded(() => read(found))))),
    ...faults,
  ];
}

/** The colours and fonts that styles refer to by role. */
export function readTheme(main: Scope): Item[] {
  const { part, root, faults } = optionalPart(main, main.part, 'theme');
  if (!root) return faults;
  const elements = child(root, 'a:themeElements');
  const entry = item('theme');
  const take = (key: string, holder: Element | undefined, attribute: string): void => {
    const value = holder?.attributes[attribute];
    if (value) entry.attributes.set(key, bare(value));
    delete holder?.attributes[attribute];
  };
  take('heading-font', child(elements, 'a:fontScheme', 'a:majorFont', 'a:latin'), 'typeface');
  take('body-font', child(elements, 'a:fontScheme', 'a:minorFont', 'a:latin'), 'typeface');
  for (const { name, children } of child(elements, 'a:clrScheme')?.children ?? [])
    take(keyOf(name), children[0], 'val');
  return guarded(() => [withProperties(entry, [['details', fingerprint(root, { ...main, part })]])]);
}

/** All that no other section accounts for. The numbers in parts' names are left out, as a save hands them out anew. */
export function readOtherParts(scope: Scope): Item[] {
  const { file, seen } = scope;
  const roles = new Map<unknown, string>();
  const lines: Item[] = [];
  const list = (relationships: Iterable<Relationship>): Item[] =>
    [...relationships].flatMap(({ type, target, isExternal }) => {
      const part = isExternal ? undefined : file.find(target);
      if (part) roles.set(part, type);
      return part || CITED.has(type)
        ? []
        : item(isExternal ? 'external' : 'missing', bare(type), { target: quoted(target) });
    });
  const names = [...file.parts.values()].map(({ name }) => name);
  for (const name of ['', ...names]) lines.push(...guarded(() => list(file.relationships(name).values())));
  const accounted = new Set(seen);
  for (const part of file.parts.values()) {
    if (/(^|\/)_rels\/[^/]*\.rels$/i.test(part.name) || part === file.find(CONTENT_TYPES)) continue;
    // Word refuses a file with a part whose type is not declared.
    const untyped = file.contentType(part.name) === '';
    if (accounted.has(part) && !untyped) continue;
    const [name, role] = [word(part.name.toLowerCase().replace(/\d+(?=\.\w+$)/, '')), roles.get(part)];
    const hash = (): string | false => !accounted.has(part) && hashOfPart(scope, part.name);
    lines.push(...guarded(() => [item('part', name, { role: role && bare(role), untyped, hash: hash() })]));
  }
  return sorted(lines);
}

function readProperty(property: Element, scope: Scope): Item[] {
  const { name, text, children, attributes } = property;
  const local = localName(name);
  if (DERIVED.test(local)) return [];
  if (VOLATILE.has(local)) return [item(hyphenate(local))];
  const [held] = children;
  if (
    childrenOf(property, held?.name ?? '').length === children.length &&
    held?.children.length === 0 &&
    attributes.name
  ) {
    return [
      item('property', bare(attributes.name), {
        type: keyOf(held.name),
        value: quoted(children.map((own) => own.text).join(' | ')),
      }),
    ];
  }
  if (held) return [item(hyphenate(local), undefined, { hash: fingerprint(property, scope) })];
  return optional(hyphenate(local), quoted(text || undefined));
}
