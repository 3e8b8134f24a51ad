import { type Attributes, type Item, item, quoted, sorted, word } from '../../snapshot/item.js';
import type { Holder, PdfValue } from '../objects/objects.js';
import { fileDetails } from './attachments.js';
import { details } from './details.js';
import type { Source } from './source.js';
import { entries, entry, fileName, printValue, textEntry, uriEntry } from './values.js';

/** The keys of an additional-actions dictionary. `C` is a page's closing, but a field's calculation. */
const TRIGGERS = new Map(
  Object.entries({
    E: 'enter',
    X: 'exit',
    D: 'press',
    U: 'release',
    Fo: 'focus',
    Bl: 'blur',
    PO: 'page-open',
    PC: 'page-close',
    PV: 'page-visible',
    PI: 'page-invisible',
    O: 'open',
    K: 'keystroke',
    F: 'format',
    V: 'validate',
    WC: 'will-close',
    WS: 'will-save',
    DS: 'did-save',
    WP: 'will-print',
    DP: 'did-print',
  }),
);

const namedDestinations = new WeakMap<Source, Map<string, Holder>>();

/** What a link, bookmark, field, page or document does: when it is activated, and at other events. */
export function actionsOf(source: Source, holder: Holder): Item[] {
  const { objects } = source;
  const closing = objects.name(holder, 'Type') === 'Page' ? 'close' : 'calculate';
  const atEvents = [...(objects.dict(holder, 'AA') ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    ...readAction(source, objects.get(holder, 'Dest')),
    ...readAction(source, objects.get(holder, 'A')),
    ...atEvents.flatMap(([key, action]) =>
      readAction(source, objects.resolve(action), TRIGGERS.get(key) ?? (key === 'C' ? closing : word(key))),
    ),
  ];
}

/** An action and those chained to it. A bare destination is the same as an action that goes there. */
export function readAction(source: Source, action: PdfValue, on?: string, seen = new Set<object>()): Item[] {
  const { objects } = source;
  if (action === null) return [];
  if (!(action instanceof Map)) return [item('action', 'GoTo', { on, ...destination(source, action) })];
  if (!source.mayEnter(action, seen, seen.size)) return [];
  const type = objects.name(action, 'S') ?? 'unknown';
  const fields = [...source.list(action, 'Fields'), ...(type === 'Hide' ? source.list(action, 'T') : [])];
  const states = objects.list(action, 'State').map((state) => entry(source, state, 'Name') ?? objects.resolve(state));
  const attributes = {
    on,
    ...(type === 'GoTo' && destination(source, objects.get(action, 'D'))),
    ...(type.startsWith('GoTo') && type !== 'GoTo' && entries(source, action, { destination: 'D' })),
    uri: uriEntry(source, action, 'URI'),
    ...entries(source, action, { name: 'N', flags: 'Flags', hide: 'H', 'new-window': 'NewWindow' }),
    file: quoted(fileName(source, objects.get(action, 'F') ?? objects.get(action.get('Win'), 'F'))),
    parameters: entry(source, action.get('Win'), 'P'),
    script: quoted(textEntry(source, action, 'JS')),
    fields: fields.length > 0 && quoted(fields.map((field) => fieldName(source, field)).join()),
    layers: states.length > 0 && quoted(states.join(' ').replaceAll('"', '')),
    ...fileDetails(source, action.get('F')),
    ...details(source, 'action', action),
    ...((type === 'GoToE' || type === 'Movie' || type === 'Thread') && details(source, type, action)),
  };
  const next = objects
    .list(action, 'Next')
    .flatMap((chained) => readAction(source, objects.resolve(chained), on, seen));
  return [item('action', word(source.reading.name(type)), attributes), ...next];
}

/** The document's own scripts, and what it does when it is opened, saved, printed or closed. */
export function readScripts(source: Source): Item[] {
  const { objects, catalog } = source;
  const scripts = source
    .treeEntries(objects.get(catalog.get('Names'), 'JavaScript'), 'Names')
    .map(([name, action]) => item('script', printValue(source, name), {}, readAction(source, objects.resolve(action))));
  return [
    ...readAction(source, objects.get(catalog, 'OpenAction'), 'open'),
    ...actionsOf(source, catalog),
    ...sorted(scripts),
  ];
}

/** A field's full name, such as `address.street`. */
export function fieldName(source: Source, field: Holder): string {
  const { objects } = source;
  const given = objects.resolve(field);
  if (given instanceof Uint8Array) return source.reading.text(given);
  const parts: string[] = [];
  const seen = new Set<object>();
  for (let at = objects.entries(given); at && source.mayEnter(at, seen, seen.size); at = objects.dict(at, 'Parent')) {
    const part = objects.text(at, 'T');
    if (part !== undefined) parts.unshift(part);
  }
  return parts.join('.');
}

/** Where it leads. Writers number their names as they go, so a name is printed only if it leads nowhere. */
function destination(source: Source, given: PdfValue): Attributes {
  const { objects } = source;
  const name = keyOf(given);
  const found = name === undefined ? given : objects.resolve(destinationsOf(source).get(name));
  const [page, ...view] = Array.isArray(found) ? found : (objects.array(found, 'D') ?? []);
  // Some writers give the page's index, as for another file.
  const number = typeof page === 'number' ? page + 1 : source.pageNumber(page);
  if (number === undefined) return { 'to-nowhere': (name !== undefined && printValue(source, given)) || true };
  return { 'to-page': number, view: view.length > 0 && printValue(source, view) };
}

function destinationsOf(source: Source): Map<string, Holder> {
  let known = namedDestinations.get(source);
  if (!known) {
    const { objects, catalog } = source;
    const named = source.treeEntries(objects.get(catalog.get('Names'), 'Dests'), 'Names');
    known = new Map([
      ...(objects.dict(catalog, 'Dests') ?? []),
      ...named.map(([key, to]) => [keyOf(key) ?? '', to] as const),
    ]);
    namedDestinations.set(source, known);
  }
  return known;
}

/** A name or a string, by its bytes. */
export function keyOf(value: PdfValue): string | undefined {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('latin1');
  return typeof value === 'string' ? value : undefined;
}
