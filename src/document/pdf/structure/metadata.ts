import { DOMParser, type Element } from '@xmldom/xmldom';
import { type Item, item, optional, quoted, word } from '../../snapshot/item.js';
import { Unreadable } from '../objects/objects.js';
import type { Claims } from './document.js';
import { MAX_DEPTH, type Source } from './source.js';
import { entry } from './values.js';

/** One value of the XMP packet, such as `dc:creator` or `dc:title/de`. */
export interface Property {
  name: string;
  value: string;
}

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const SYNTAX = [RDF, 'http://www.w3.org/XML/1998/namespace', 'http://www.w3.org/2000/xmlns/'];
/** A writer may pick any prefix, so the usual one stands for each well-known namespace. */
const PREFIXES = new Map([
  ['http://purl.org/dc/elements/1.1/', 'dc'],
  ['http://ns.adobe.com/pdf/1.3/', 'pdf'],
  ['http://ns.adobe.com/xap/1.0/', 'xmp'],
  ['http://ns.adobe.com/xap/1.0/mm/', 'xmpMM'],
  ['http://www.aiim.org/pdfa/ns/id/', 'pdfaid'],
  ['http://www.aiim.org/pdfua/ns/id/', 'pdfuaid'],
]);

/** Dates, IDs and the producer change with every run or release. Only their presence is recorded. */
const VOLATILE =
  /^(CreationDate|ModDate|SourceModified|Producer|pdf:\w*(Date|Producer)|xmp:\w*Date|dc:date|xmpMM:\w+)(?=\/|$)/;
/** These are printed in the document section. */
const CLAIMED = /^(Title|dc:title|pdf(ua|a)id:(part|conformance))$/;

export function readMetadata(source: Source, xmp: Property[]): Item[] {
  const info = source.objects.entries(source.info);
  const values = [
    ...source.keys(info).map((key) => ({ name: source.reading.name(key), value: entry(source, info, key) })),
    ...xmp.map(({ name, value }) => ({ name, value: quoted(value) })),
  ].filter(({ name }) => !CLAIMED.test(name));
  const present = new Set(values.flatMap(({ name }) => VOLATILE.exec(name)?.[0] ?? []));
  const stable = values.filter(({ name }) => !VOLATILE.test(name));
  const items = [
    ...stable.flatMap(({ name, value }) => optional(word(name), value)),
    ...[...present].map((name) => item(word(name), 'present')),
  ];
  // By name alone, so that a list of authors keeps its order.
  return items.sort((a, b) => Number(a.type > b.type) - Number(a.type < b.type));
}

export function claimsOf(xmp: Property[]): Claims {
  const joined = (pattern: RegExp, separator: string): string | undefined => {
    const found = xmp
      .filter(({ name }) => pattern.test(name))
      .sort((a, b) => Number(b.name > a.name) - Number(b.name < a.name));
    return found.length > 0 ? found.map(({ value }) => value).join(separator) : undefined;
  };
  return {
    title: joined(/^dc:title$/, ', '),
    pdfUa: joined(/^pdfuaid:(part|conformance)$/, ''),
    pdfA: joined(/^pdfaid:(part|conformance)$/, ''),
  };
}

/** Throws Unreadable if the packet is no XML. */
export function readXmp(source: Source): Property[] {
  const stream = source.objects.stream(source.catalog, 'Metadata');
  // What surrounds the RDF is padding, which writers fill with anything.
  const text = stream ? source.reading.xml(source.data(stream)).replace(/^[^<]+|[\0\s]+$/g, '') : '';
  if (text === '') return [];
  const properties: Property[] = [];
  for (const root of parseXml(text).getElementsByTagNameNS(RDF, 'RDF')) collect(root, '', properties, 0);
  return properties;
}

function parseXml(text: string): ReturnType<DOMParser['parseFromString']> {
  // Some writers use these prefixes without declaring them.
  const xmlns = Object.fromEntries([...PREFIXES].map(([uri, prefix]) => [prefix, uri]));
  try {
    return new DOMParser({ xmlns, onError: () => undefined }).parseFromString(text, 'text/xml');
  } catch {
    throw new Unreadable('the XMP metadata is not well-formed XML');
  }
}

/** RDF writes a property as an element or as an attribute; both come out the same. */
function collect(element: Element, above: string, into: Property[], depth: number): void {
  if (depth > MAX_DEPTH) throw new Unreadable(`the XMP metadata is nested over ${MAX_DEPTH} deep`);
  const language = element.getAttribute('xml:lang');
  const name = join(above, nameOf(element), language === 'x-default' ? '' : language);
  const fields = [...element.attributes].filter((attribute) => attribute.prefix && nameOf(attribute));
  for (const field of fields) into.push({ name: join(name, nameOf(field)), value: field.value });
  const children = [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);
  for (const child of children) collect(child, name, into, depth + 1);
  if (children.length > 0) return;
  const value = element.getAttributeNS(RDF, 'resource') || element.textContent?.trim();
  if (name && value) into.push({ name, value });
}

/** Empty for the parts of XML and RDF themselves. */
function nameOf({ namespaceURI, prefix, localName }: Pick<Element, 'namespaceURI' | 'prefix' | 'localName'>): string {
  if (SYNTAX.includes(namespaceURI ?? '')) return '';
  return `${PREFIXES.get(namespaceURI ?? '') ?? prefix ?? ''}:${localName}`;
}

function join(...steps: (string | null)[]): string {
  return steps.filter(Boolean).join('/');
}
