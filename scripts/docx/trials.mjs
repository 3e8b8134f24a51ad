// What scripts/mutate-docx.mjs does to a Word file. Each function edits a part's DOM, and gives false if it cannot.

const all = (node, name) => [...node.getElementsByTagNameNS('*', name)];
const isWithin = (node, names) => Boolean(node) && (names.test(node.localName) || isWithin(node.parentNode, names));
const make = (near, name, attributes = {}) => {
  const made = near.ownerDocument.createElementNS(near.namespaceURI, `${near.prefix}:${name}`);
  for (const [key, value] of Object.entries(attributes))
    made.setAttributeNS(near.namespaceURI, `${near.prefix}:${key}`, value);
  return made;
};
const remove = (node) => node.parentNode.removeChild(node);
const propertiesOf = (node, name) =>
  [...node.childNodes].find((own) => own.localName === name) ?? node.insertBefore(make(node, name), node.firstChild);

/** Edits the middle one of the elements that fit. */
const on =
  (name, edit, fits = () => true) =>
  (document) => {
    const found = all(document, name).filter((node) => !isWithin(node, /^Fallback$/) && fits(node));
    if (found.length > 0) edit(found[found.length >> 1]);
    return found.length > 0;
  };
const isWorded = (node) => node.prefix !== 'a' && /\w/.test(node.textContent) && !isWithin(node, /^(oMath|ruby)$/);
const onText = (edit) => on('t', edit, isWorded);
const addTo = (name, holder, property, values) =>
  on(name, (node) => propertiesOf(node, holder).appendChild(make(node, property, values)));
const retype = (from, to) => onText((text) => (text.textContent = text.textContent.replace(from, to)));

/** `[name, part, section, edit, flag]`. */
export const MUTATIONS = [
  ['a letter changed', /document/, 'body', retype(/\w/, (letter) => (letter === 'x' ? 'y' : 'x'))],
  ['a space added', /document/, 'body', retype(/\w/, '$& \u200b')],
  ['a run removed', /document/, 'body', onText((text) => remove(text.parentNode))],
  [
    'text hidden',
    /document/,
    'body',
    onText((text) => propertiesOf(text.parentNode, 'rPr').appendChild(make(text, 'vanish'))),
  ],
  [
    'a page break added',
    /document/,
    'body',
    onText((text) => text.parentNode.appendChild(make(text, 'br', { type: 'page' }))),
  ],
  [
    'a paragraph doubled',
    /document/,
    'body',
    on('p', (node) => node.parentNode.insertBefore(node.cloneNode(true), node)),
  ],
  ['a paragraph indented', /document/, 'body', addTo('p', 'pPr', 'ind', { right: '77' })],
  ['a row removed', /document/, 'body', on('tr', remove)],
  ['a cell shaded', /document/, 'body', addTo('tc', 'tcPr', 'shd', { fill: 'ABCDEF' })],
  [
    'a header row unmarked',
    /document/,
    'body',
    on('tblHeader', remove, (node) => node.attributes.length === 0),
    'header row lost',
  ],
  [
    'alt text dropped',
    /document/,
    'body',
    on(
      'docPr',
      (node) => node.removeAttribute('descr'),
      (node) => node.getAttribute('descr'),
    ),
    'alt text lost',
  ],
  [
    'a section given line numbers',
    /document/,
    'sections',
    on('sectPr', (node) => node.appendChild(make(node, 'lnNumType', { countBy: '7' }))),
  ],
  ['a header edited', /header/, 'headers', retype(/\w/, '$&x')],
  ['a footer edited', /footer/, 'footers', retype(/\w/, '$&x')],
  ['a footnote edited', /footnotes/, 'footnotes', retype(/\w/, '$&x')],
  ['an endnote edited', /endnotes/, 'endnotes', retype(/\w/, '$&x')],
  ['a comment edited', /comments\./, 'comments', retype(/\w/, '$&x')],
  ['a chart value changed', /charts\/chart/, 'body', on('v', (node) => (node.textContent += '1'))],
  [
    'a diagram edited',
    /diagrams\/data/,
    'body',
    on(
      't',
      (node) => (node.textContent += '1'),
      (node) => node.prefix === 'a',
    ),
  ],
  ['the default size changed', /styles\./, 'styles', addTo('rPrDefault', 'rPr', 'sz', { val: '77' })],
  [
    'a setting added',
    /\/settings/,
    'settings',
    on('settings', (node) => node.appendChild(make(node, 'printTwoOnOne'))),
  ],
  ['the title dropped', /core/, 'document', on('title', remove, (node) => node.textContent.trim()), 'title lost'],
];

/** For every XML part at once. */
export const REWRITES = {
  'runs split': (document) => {
    for (const text of all(document, 't').filter((node) => isWorded(node) && /^\w\w/.test(node.textContent))) {
      const run = text.parentNode;
      if (
        run.localName !== 'r' ||
        [...run.childNodes].some((own) => own.localName && own !== text && own.localName !== 'rPr')
      )
        continue;
      all(run.parentNode.insertBefore(run.cloneNode(true), run), 't')[0].textContent = text.textContent[0];
      text.textContent = text.textContent.slice(1);
    }
  },
  'IDs renumbered': (document) => {
    for (const node of all(document, '*')) {
      for (const own of [...node.attributes]) {
        const isRelationship =
          (/relationships$/.test(own.namespaceURI) || own.localName === 'relid' || node.localName === 'Relationship') &&
          /^rId/.test(own.value);
        const isNumber = [own, node].some(
          (named) =>
            /wordprocessingml.*main$/.test(named.namespaceURI) && /^(id|numId|abstractNumId)$/.test(named.localName),
        );
        if (isRelationship) own.value += '0';
        else if (isNumber && /^\d+$/.test(own.value) && !(node.localName === 'numId' && own.value === '0'))
          own.value = String(Number(own.value) + 500);
        else if (/^w:rsid/.test(own.name)) own.value = '00ABCDEF';
      }
    }
  },
};

/** What the snapshot leaves out on purpose; docs/word.md lists it. */
const NOISE = new RegExp(
  [
    '@(xml|mc:|w:rsid|w:date|w:history|w:displacedBy|o:gfxdata|Requires|uri$)',
    '@(\\w+:)?(id|paraId|textId|anchorId|editId|noSpellErr|spid|ShapeID|ObjectID|dateUtc)$',
    '(docPr|cNvPr)@name',
    '^w:(id|proofErr|lastRenderedPageBreak|annotationRef)\\b',
    'creationId',
    // Empty, or all zero.
    '^(\\w+:\\w+(Pr|Mar|Borders)|w:r|wp:simplePos|wp:effectExtent|w:bookmarkEnd)$',
    'Range(Start|End)@w:name',
    // Another list that looks the same may give the same labels.
    '^w:(numId|ilvl)$',
  ].join('|'),
);

/** `[kind, edit]` for each attribute and each element without children. Any of them must be found, in any section. */
export function smallEdits(document) {
  // Kinds go by the usual prefixes.
  if (document.documentElement.prefix !== 'w') return [];
  const isLive = (node) => !isWithin(node, /^Fallback$/) && node.getAttribute('w:name') !== '_GoBack';
  return all(document, '*').flatMap((node, index) => {
    if (!isLive(node)) return [];
    const edits = [...node.attributes].map(({ name, value }) => [
      `${node.nodeName}@${name}`,
      (copy) => all(copy, '*')[index].setAttribute(name, `7${value}`),
    ]);
    if (all(node, '*').length === 0) edits.push([node.nodeName, (copy) => remove(all(copy, '*')[index])]);
    return edits.filter(([kind]) => !NOISE.test(kind));
  });
}
