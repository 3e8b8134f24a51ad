import { sha256 } from '../../../model/digest.js';
import { type Item, item, optional, quoted, sorted, word } from '../../snapshot/item.js';
import { type Holder, type PdfDict, PdfStream } from '../objects/objects.js';
import { actionsOf, fieldName } from './actions.js';
import { annotationFlags, annotationsOn, isIgnored } from './annotations.js';
import { associatedFiles } from './attachments.js';
import { detailLines, details } from './details.js';
import type { Source } from './source.js';
import { entries, entry, flagNames, languageOf, printValue } from './values.js';

const TYPES = new Map([
  ['Tx', 'text'],
  ['Btn', 'button'],
  ['Ch', 'choice'],
  ['Sig', 'signature'],
]);
const FLAGS = {
  1: 'read-only',
  2: 'required',
  3: 'no-export',
  13: 'multiline',
  14: 'password',
  15: 'no-toggle-to-off',
  16: 'radio',
  17: 'push-button',
  18: 'combo',
  19: 'editable',
  20: 'sort',
  21: 'file-select',
  22: 'multi-select',
  23: 'no-spell-check',
  24: 'no-scroll',
  25: 'comb',
  26: 'rich-text-or-unison',
  27: 'commit-on-change',
};

/** A field that holds a value, as opposed to one that only groups others. */
interface Field {
  dict: PdfDict;
  widgets: { dict: PdfDict; page: number }[];
  /** False if only its widget leads to it, and the form does not. */
  listed: boolean;
}

export function readFields(source: Source): Item[] {
  const { objects } = source;
  const form = objects.dict(source.catalog, 'AcroForm');
  const calculated = source.list(form, 'CO').map((field) => fieldName(source, field));
  const packets = objects.list(form, 'XFA').map((packet) => objects.resolve(packet));
  const xfa = packets.filter((packet) => packet instanceof PdfStream).map(source.data);
  return [
    ...optional('need-appearances', objects.get(form, 'NeedAppearances') === true ? 'true' : undefined),
    ...optional('calculation-order', calculated.length > 0 ? quoted(calculated.join()) : undefined),
    ...optional('xfa', xfa.length > 0 ? `sha256:${sha256(Buffer.concat(xfa))}` : undefined),
    ...detailLines(source, 'form', form),
    ...listFields(source).map((field) => readField(source, field)),
  ];
}

/** What each signature says of itself. Nothing is verified. */
export function readSignatures(source: Source): Item[] {
  const { objects, catalog } = source;
  const fields = listFields(source).filter(({ dict }) => objects.name(owner(source, dict, 'FT'), 'FT') === 'Sig');
  const signatures = new Map(
    [...(objects.dict(catalog, 'Perms') ?? [])].map(([use, stored]) => [objects.entries(stored), word(use)]),
  );
  for (const { dict } of fields)
    signatures.set(objects.dict(owner(source, dict, 'V'), 'V'), quoted(fieldName(source, dict)));
  const items = [...signatures].flatMap(([signature, name]) => {
    if (!signature) return [];
    const certification = objects
      .list(signature, 'Reference')
      .find((use) => objects.name(use, 'TransformMethod') === 'DocMDP');
    const contents = objects.get(signature, 'Contents');
    return item('signature', name, {
      ...entries(source, signature, {
        format: 'SubFilter',
        signer: 'Name',
        reason: 'Reason',
        location: 'Location',
        contact: 'ContactInfo',
      }),
      date: source.has(signature, 'M') && 'present',
      certifies:
        certification !== undefined && (objects.number(objects.get(certification, 'TransformParams'), 'P') ?? 2),
      sha256: contents instanceof Uint8Array && sha256(contents),
      ...details(source, 'signature', signature),
    });
  });
  return sorted(items);
}

/** In the order of their widgets, page by page; then those that have none. */
function listFields(source: Source): Field[] {
  const { objects } = source;
  const listed = new Set<PdfDict>();
  const [seen, done] = [new Set<object>(), new Set<object>()];
  const visit = (holder: Holder, depth: number): void => {
    const dict = objects.entries(holder);
    // A field that is listed twice is no loop.
    if (!dict || done.has(dict) || !source.mayEnter(dict, seen, depth)) return;
    const named = objects.list(dict, 'Kids').filter((kid) => ['T', 'Kids'].some((key) => source.has(kid, key)));
    if (named.length === 0) listed.add(dict);
    for (const kid of named) visit(kid, depth + 1);
    done.add(dict);
  };
  for (const field of objects.list(source.catalog.get('AcroForm'), 'Fields')) visit(field, 0);

  const fields = new Map<PdfDict, Field>();
  const fieldFor = (dict: PdfDict): Field => {
    const field = fields.get(dict) ?? { dict, widgets: [], listed: listed.has(dict) };
    fields.set(dict, field);
    return field;
  };
  for (let page = 1; page <= source.tree.pages.length; page++) {
    for (const dict of annotationsOn(source, page)) {
      if (objects.name(dict, 'Subtype') !== 'Widget') continue;
      fieldFor(source.has(dict, 'T') || listed.has(dict) ? dict : (objects.dict(dict, 'Parent') ?? dict)).widgets.push({
        dict,
        page,
      });
    }
  }
  for (const dict of listed) fieldFor(dict);
  return [...fields.values()].filter(
    ({ widgets }) => widgets.length === 0 || widgets.some(({ dict, page }) => !isIgnored(source, dict, page)),
  );
}

function readField(source: Source, { dict, widgets, listed }: Field): Item {
  const { objects } = source;
  const inherited = (key: string): string | undefined => entry(source, owner(source, dict, key), key);
  const type = TYPES.get(inherited('FT') ?? '') ?? inherited('FT');
  const attributes = {
    page: widgets[0]?.page,
    type,
    value: type === 'signature' ? undefined : inherited('V'),
    default: inherited('DV'),
    label: inherited('TU'),
    'export-name': inherited('TM'),
    flags: flagNames(Number(inherited('Ff')), FLAGS),
    'max-length': inherited('MaxLen'),
    unlisted: !listed,
    ...details(source, 'field', dict),
  };
  const children = source.part(() => [
    ...objects.list(owner(source, dict, 'Opt'), 'Opt').map((stored) => {
      const option = objects.resolve(stored);
      const [value, label] = (Array.isArray(option) ? option : [option]).map((part) =>
        printValue(source, objects.resolve(part)),
      );
      return item('option', value, { label: label !== value && label });
    }),
    ...actionsOf(source, dict),
    ...widgets.map((widget) =>
      readWidget(source, widget.dict, widget.page !== attributes.page && widget.page, widget.dict !== dict),
    ),
  ]);
  return item('field', quoted(fieldName(source, dict)), attributes, children);
}

function readWidget(source: Source, dict: PdfDict, page: number | false, isSeparate: boolean): Item {
  const states = [...(source.objects.dict(dict.get('AP'), 'N')?.keys() ?? [])].filter((state) => state !== 'Off');
  const attributes = {
    page,
    state: entry(source, dict, 'AS'),
    'on-state': states.length > 0 && printValue(source, states.sort()),
    caption: entry(source, dict.get('MK'), 'CA'),
    label: isSeparate && entry(source, dict, 'TU'),
    contents: entry(source, dict, 'Contents'),
    flags: annotationFlags(source, dict),
    language: source.reading.hasAdditions && languageOf(source, dict),
    ...details(source, 'widget', dict),
  };
  return item('widget', undefined, attributes, [
    ...(isSeparate ? actionsOf(source, dict) : []),
    ...associatedFiles(source, dict),
  ]);
}

/** The field, or the nearest one above it, that has an entry. */
function owner(source: Source, field: PdfDict, key: string): PdfDict | undefined {
  const seen = new Set<object>();
  let at: PdfDict | undefined = field;
  while (at && !source.has(at, key) && source.mayEnter(at, seen, seen.size)) at = source.objects.dict(at, 'Parent');
  return at;
}
