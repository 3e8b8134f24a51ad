import { SaxesParser, type SaxesTagNS } from 'saxes';

/** Names have the usual prefix of their namespace, whichever the file uses, or else the namespace in braces. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

const MAX_DEPTH = 256;

/** By how a namespace ends, which is the same in the transitional and the strict form of the standard. */
const PREFIXES = Object.entries({
  w: /wordprocessingml\/(2006\/)?main$/,
  r: /officeDocument\/(2006\/)?relationships$/,
  m: /officeDocument\/(2006\/)?math$/,
  a: /drawingml\/(2006\/)?main$/,
  c: /drawingml\/(2006\/)?chart$/,
  dgm: /drawingml\/(2006\/)?diagram$/,
  pic: /drawingml\/(2006\/)?picture$/,
  wp: /drawingml\/(2006\/)?wordprocessingDrawing$/,
  mc: /markup-compatibility\/2006$/,
  v: /^urn:schemas-microsoft-com:vml$/,
  o: /^urn:schemas-microsoft-com:office:office$/,
  /** What later releases of Office added. */
  x: /^http:\/\/schemas\.microsoft\.com\/office\//,
  /** Relationships, content types and properties. */
  p: /openxmlformats\.org\/package\/|officeDocument\/(2006\/)?(extended|custom|docProps)|purl\.org\/dc\//,
  xml: /^http:\/\/www\.w3\.org\/XML\/1998\/namespace$/,
  xmlns: /^http:\/\/www\.w3\.org\/2000\/xmlns\/$/,
  xsi: /^http:\/\/www\.w3\.org\/2001\/XMLSchema-instance$/,
});

/** Attributes that tell of the editing session or of the XML itself, and of nothing in the document. */
const NOISE =
  /^(xmlns:|xml:space|xsi:type|mc:|w:rsid|x:(textId|anchorId|editId|noSpellErr|durableId|dateUtc)$|o:gfxdata)/;
/** Elements whose spaces are text. Word drops those at the ends of its own, unless told to preserve them. */
const SPACED = new Set(['w:t', 'w:delText', 'm:t']);
const ALWAYS_SPACED = new Set(['a:t', 'w:instrText', 'w:delInstrText']);

/** Throws on anything malformed. A DTD is refused, so no entity is ever expanded or fetched. */
export function parseXml(bytes: Uint8Array): Element {
  const parser = new SaxesParser({ xmlns: true, position: false });
  const nameOf = makeNamer();
  const top = element('');
  const open = [top];
  const preserving = [false];
  const addText = (text: string): void => {
    (open.at(-1) as Element).text += text;
  };
  parser.on('doctype', () => parser.fail('it has a DTD'));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', (tag: SaxesTagNS) => {
    if (open.length > MAX_DEPTH) parser.fail(`it is nested more than ${MAX_DEPTH} deep`);
    const opened = element(nameOf(tag));
    for (const key in tag.attributes) {
      const attribute = tag.attributes[key];
      const name = attribute && nameOf(attribute);
      // As an attribute, this is the time of a tracked change or a comment.
      if (attribute && name && name !== 'w:date') opened.attributes[name] = attribute.value;
    }
    const { Requires: required } = opened.attributes;
    if (required) opened.attributes.Requires = required.replace(/\S+/g, (its) => prefixOf(parser.resolve(its) ?? its));
    const space = tag.attributes['xml:space']?.value;
    preserving.push(space ? space === 'preserve' : Boolean(preserving.at(-1)));
    open.at(-1)?.children.push(opened);
    open.push(opened);
  });
  parser.on('closetag', () => {
    const closed = open.pop() as Element;
    const isKept = (preserving.pop() && SPACED.has(closed.name)) || ALWAYS_SPACED.has(closed.name);
    if (closed.text && !isKept) closed.text = trimXmlSpace(closed.text);
  });
  parser.write(decodeXml(bytes)).close();
  return top.children[0] as Element;
}

/** A package's XML is UTF-8 or UTF-16, which the byte-order mark or the first "<" gives away. */
export function decodeXml(bytes: Uint8Array): string {
  const start = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  const encoding = { fffe: 'utf-16le', '3c00': 'utf-16le', feff: 'utf-16be', '003c': 'utf-16be' }[start] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

export function element(name: string, children: Element[] = []): Element {
  return { name, attributes: {}, children, text: '' };
}

/** The first child of each name in turn. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => at?.children.find((below) => below.name === name), parent);
}

export function childrenOf(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((below) => below.name === name) ?? [];
}

/** For a child that should be there once, but that some programs write several times. */
export function merged(parent: Element | undefined, name: string): Element | undefined {
  const all = childrenOf(parent, name);
  return all.length > 1
    ? element(
        name,
        all.flatMap(({ children }) => children),
      )
    : all[0];
}

/** The `w:val` of the element at the path. */
export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes['w:val'];
}

export function localName(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1);
}

function prefixOf(uri: string): string {
  return PREFIXES.find(([, ending]) => ending.test(uri))?.[0] ?? `{${uri}}`;
}

/** Gives noise an empty name. */
function makeNamer(): (named: { uri: string; local: string }) => string {
  const known = new Map<string, Map<string, string>>();
  return ({ uri, local }) => {
    const names = known.get(uri) ?? (known.set(uri, new Map()).get(uri) as Map<string, string>);
    let name = names.get(local);
    if (name === undefined) {
      name = uri ? `${prefixOf(uri)}:${local}` : local;
      if (NOISE.test(name) && !/^(mc:(Alt|Choice|Fall)|w:rsids?$)/.test(name)) name = '';
      names.set(local, name);
    }
    return name;
  };
}

/** `trim` would take no-break spaces too. */
function trimXmlSpace(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (start < end && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}
