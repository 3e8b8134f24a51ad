import { type Item, item, optional, quoted, sorted, word } from '../../snapshot/item.js';
import { detailLines, details } from './details.js';
import type { Source } from './source.js';
import { entry, flagNames, languageOf, uriEntry } from './values.js';

/** The bits of /P, each set where the action is allowed. */
const PERMISSIONS = {
  3: 'print',
  4: 'modify',
  5: 'extract',
  6: 'annotate',
  9: 'fill-forms',
  10: 'extract-for-accessibility',
  11: 'assemble',
  12: 'print-high-quality',
};
/** Revision 2 knows only the first four. */
const PERMISSION_BITS = { revision2: 0x3c, later: 0xf3c };

/** A writer must raise the version to this to use object streams, which change nothing else. */
const OBJECT_STREAM_VERSION = 1.5;

/** What the XMP metadata says of the document as a whole. */
export interface Claims {
  title: string | undefined;
  pdfUa: string | undefined;
  pdfA: string | undefined;
}

export function readDocumentFacts(source: Source, claims: Claims): Item[] {
  const { objects, catalog } = source;
  const isTrue = (holder: string, key: string): boolean => objects.get(catalog.get(holder), key) === true;
  const flag = (type: string, isSet: unknown): Item[] => optional(type, isSet ? 'true' : undefined);
  const tagTree = objects.dict(catalog, 'StructTreeRoot');
  const viewer = objects.dict(catalog, 'ViewerPreferences');
  const preferences = source
    .keys(viewer)
    .filter((key) => key !== 'DisplayDocTitle' && key !== 'Type')
    .flatMap((key) => optional(`viewer:${word(source.reading.name(key))}`, entry(source, viewer, key)));
  const intents = source.list(catalog, 'OutputIntents').map((intent) => {
    const condition = entry(source, intent, 'OutputConditionIdentifier');
    return item('output-intent', entry(source, intent, 'S'), { condition, ...details(source, 'outputIntent', intent) });
  });
  return [
    item('version', versionOf(source)),
    ...optional('language', languageOf(source, catalog)),
    ...optional('title', quoted(objects.text(source.info, 'Title'))),
    ...optional('xmp-title', quoted(claims.title)),
    ...flag('display-title', isTrue('ViewerPreferences', 'DisplayDocTitle')),
    ...flag('marked', isTrue('MarkInfo', 'Marked')),
    ...flag('suspects', isTrue('MarkInfo', 'Suspects')),
    ...flag('tag-tree', tagTree),
    ...flag('parent-tree', objects.dict(tagTree, 'ParentTree')),
    ...optional('pdf-ua', claims.pdfUa && word(claims.pdfUa)),
    ...optional('pdf-a', claims.pdfA && word(claims.pdfA)),
    ...intents,
    ...readEncryption(source),
    ...optional('page-mode', entry(source, catalog, 'PageMode')),
    ...optional('page-layout', entry(source, catalog, 'PageLayout')),
    ...optional('base-uri', uriEntry(source, catalog.get('URI'), 'Base')),
    ...sorted(preferences),
    ...detailLines(source, 'catalog', catalog),
  ];
}

/** Optional content groups, and their state when the document is opened. */
export function readLayers(source: Source): Item[] {
  const { objects, catalog } = source;
  const properties = objects.dict(catalog, 'OCProperties');
  const configuration = objects.dict(properties, 'D');
  const [on, off, locked] = ['ON', 'OFF', 'Locked'].map(
    (key) => new Set(objects.list(configuration, key).map((group) => objects.resolve(group))),
  );
  const startsOn = objects.name(configuration, 'BaseState') !== 'OFF';
  const layers = objects.list(properties, 'OCGs').flatMap((stored) => {
    const group = objects.entries(stored);
    if (!group) return [];
    const usage = (kind: string): string | undefined =>
      entry(source, objects.get(group.get('Usage'), kind), `${kind}State`);
    const state = !off?.has(group) && (startsOn || on?.has(group)) ? 'on' : 'off';
    const attributes = {
      state,
      locked: locked?.has(group),
      view: usage('View'),
      print: usage('Print'),
      export: usage('Export'),
      ...details(source, 'layer', group),
    };
    return item('layer', entry(source, group, 'Name'), attributes);
  });
  const others = objects.list(source.reading.hasAdditions ? properties : undefined, 'Configs');
  const configurations = [
    item('configuration', 'default', details(source, 'configuration', configuration)),
    ...others.map((other) =>
      item('configuration', 'other', {
        ...details(source, 'configuration', other),
        ...details(source, 'otherConfiguration', other),
      }),
    ),
  ];
  return [...sorted(layers), ...configurations.filter(({ attributes }) => attributes.size > 0)];
}

function versionOf({ document, objects, catalog }: Source): string {
  const header = /^%PDF-(\d\.\d)/.exec(document.bytes.toString('latin1', 0, 8))?.[1];
  const version = Math.max(Number(header ?? 0), Number(objects.name(catalog, 'Version')) || 0);
  return version > OBJECT_STREAM_VERSION ? version.toFixed(1) : `${OBJECT_STREAM_VERSION}-or-earlier`;
}

function readEncryption({ document, needsPassword }: Source): Item[] {
  if (!document.xref.security) return [];
  const { algorithm, keyLengthBits, revision, permissionsRaw, encryptMetadata } = document.xref.security.encryption;
  const denied = ~permissionsRaw & (revision === 2 ? PERMISSION_BITS.revision2 : PERMISSION_BITS.later);
  const cipher = algorithm === 'RC4' ? `RC4-${keyLengthBits}` : algorithm;
  return [
    item('encryption', word(cipher), { revision, 'needs-password': needsPassword, 'clear-metadata': !encryptMetadata }),
    ...(flagNames(denied, PERMISSIONS)?.split(',') ?? []).map((permission) => item('denied', permission)),
  ];
}
