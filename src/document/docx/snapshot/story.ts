import { type Item, item, quoted } from '../../snapshot/item.js';
import { PARAGRAPH } from '../../snapshot/spans.js';
import { child, childrenOf, type Element, merged, valueAt } from '../xml.js';
import type { Context } from './context.js';
import { readEquation } from './equations.js';
import { Fields } from './fields.js';
import { describeTarget, unknown } from './fingerprint.js';
import { Flow } from './flow.js';
import { keyOf, points } from './names.js';
import { attributesOf, type Properties, propertiesOf, withProperties } from './properties.js';
import { readAlternatives, readRun, type Story } from './runs.js';
import { guarded } from './scope.js';

/** Elements that hold content: the line that each gets, and the children that hold its properties. */
const HOLDERS = new Map<string, [type: string, ...properties: string[]]>([
  ['w:tbl', ['table', 'w:tblPr', 'w:tblGrid']],
  ['w:tr', ['row', 'w:trPr', 'w:tblPrEx']],
  ['w:tc', ['cell', 'w:tcPr']],
  ['w:sdt', ['control', 'w:sdtPr', 'w:sdtEndPr']],
  ['w:hyperlink', ['link']],
  ['w:smartTag', ['smart-tag', 'w:smartTagPr']],
  ['w:customXml', ['custom-xml', 'w:customXmlPr']],
  ['w:dir', ['direction']],
  ['w:bdo', ['direction-override']],
]);
const TRACKED = new Map(
  Object.entries({
    'w:ins': 'inserted-by',
    'w:del': 'deleted-by',
    'w:moveFrom': 'moved-away-by',
    'w:moveTo': 'moved-here-by',
  }),
);
const RANGE = /^(w:bookmark|w:comment|w:perm|w:move(?:From|To)|[wx]:customXml\w+?)(?:Range)?(Start|End)$/;

const READERS = new Map<string, (found: Element, story: Story) => void>(
  Object.entries({
    'w:p': readParagraph,
    'w:r': readRun,
    'w:proofErr': () => undefined,
    'w:sdtContent': readChildren,
    'w:sectPr': (found, { context }) => context.layouts.push(found),
    'w:fldSimple': readSimpleField,
    'w:altChunk': readInserted,
    'm:oMath': (found, { flow, context, tracked }) => flow.place(withProperties(readEquation(found, context), tracked)),
    'm:oMathPara': (found, story) => READERS.get('m:oMath')?.(found, story),
    'mc:AlternateContent': (found, story) => readAlternatives(found, story, (content) => read(content, story)),
  } satisfies Record<string, (found: Element, story: Story) => void>),
);

/** The paragraphs and tables in the body, a header, a note or a text box. */
export function readStory(holder: Element, context: Context): Item[] {
  const flow = new Flow();
  const readBlocks: Story['readBlocks'] = (inner, { part }) => readStory(inner, { ...context, part });
  const story: Story = { context, flow, fields: new Fields(flow), tracked: [], commented: new Set(), readBlocks };
  readChildren(holder, story);
  story.fields.finish();
  return flow.items;
}

function readChildren(holder: Element, story: Story, skipped: string[] = []): void {
  for (const found of holder.children) {
    if (skipped.includes(found.name)) continue;
    const faults = guarded(() => {
      read(found, story);
      return [];
    });
    for (const fault of faults) story.flow.place(fault);
  }
}

function read(found: Element, story: Story): void {
  const { name } = found;
  const { flow, context, tracked } = story;
  const [reader, holder, change] = [READERS.get(name), HOLDERS.get(name), TRACKED.get(name)];
  if (reader) reader(found, story);
  else if (holder) readHolder(found, story, holder);
  else if (change) {
    readChildren(found, { ...story, tracked: [...tracked, [change, quoted(found.attributes['w:author'] ?? '')]] });
  } else if (RANGE.test(name)) readRangeMark(found, story);
  else flow.place(unknown(found, context));
}

function readParagraph(found: Element, story: Story): void {
  const { context, flow } = story;
  const { styles, lists } = context;
  const own = merged(found, 'w:pPr');
  const [style, layout] = [valueAt(own, 'w:pStyle') ?? '', child(own, 'w:sectPr')];
  const entry = item(PARAGRAPH, undefined, {
    style: !styles.isNormal(style || undefined) && styles.name(style, true),
    heading: styles.headingLevel(own),
    ...lists.next(own),
    'ends-section': layout !== undefined,
  });
  if (layout) context.layouts.push(layout);
  const direct = propertiesOf(own, context, ['w:pStyle', 'w:numId', 'w:ilvl', 'w:rPr', 'w:sectPr']);
  const mark = propertiesOf(merged(own, 'w:rPr'), context);
  if (mark.length > 0) entry.children.push(withProperties(item('paragraph-mark'), mark));
  flow.paragraph(withProperties(entry, direct, attributesOf(found, context)), () =>
    readChildren(found, story, ['w:pPr']),
  );
}

/** Within a paragraph it covers a stretch of the text. Elsewhere its content goes under it. */
function readHolder(found: Element, story: Story, [type, ...described]: [string, ...string[]]): void {
  const { flow, context } = story;
  const properties = found.children.flatMap((holder): Properties => {
    if (holder.name !== 'w:tblGrid')
      return described.includes(holder.name) ? propertiesOf(holder, context, [], keyOf(holder.name)) : [];
    const widths = childrenOf(holder, 'w:gridCol').map(({ attributes }) => points(attributes['w:w'] ?? 'auto'));
    return [
      ['columns', widths.join() || 'none'],
      ...propertiesOf(holder, context, ['w:w']).filter(([, value]) => value !== 'true'),
    ];
  });
  const { 'r:id': target, 'w:anchor': anchor } = found.attributes;
  const entry = item(type, undefined, { url: target && describeTarget(context, target), to: quoted(anchor) });
  withProperties(entry, attributesOf(found, context, ['r:id', 'w:anchor']), properties);
  const fill = (): void => readChildren(found, story, described);
  if (flow.isInParagraph && type !== 'table') {
    flow.open(entry, entry);
    fill();
    flow.close(entry);
  } else flow.nest(entry, fill);
}

function readRangeMark(found: Element, { flow, context, commented }: Story): void {
  const [, kind = '', end] = RANGE.exec(found.name) ?? [];
  const { 'w:id': id = '', 'w:name': name } = found.attributes;
  if (end === 'End') return void flow.close(kind + id);
  // Word keeps the place of the last edit in a bookmark.
  if (name === '_GoBack') return;
  if (kind === 'w:comment') commented.add(id);
  const entry = item(keyOf(kind), undefined, { name: kind === 'w:bookmark' && quoted(name) });
  flow.open(kind + id, withProperties(entry, attributesOf(found, context, ['w:name'])));
}

function readSimpleField(found: Element, story: Story): void {
  const { fields, context, tracked } = story;
  fields.begin(
    [...tracked, ...attributesOf(found, context, ['w:instr'])],
    propertiesOf(child(found, 'w:r', 'w:rPr'), context),
  );
  fields.addCode(found.attributes['w:instr'] ?? '');
  fields.separate();
  readChildren(found, story);
  fields.end();
}

/** Another file that Word merges in as it opens this one. */
function readInserted(found: Element, { flow, context }: Story): void {
  const { file, part, seen } = context;
  const target = file.relationships(part).get(found.attributes['r:id'] ?? '');
  const packed = target?.isExternal === false ? file.part(target.target) : undefined;
  const inner = packed && file.inner.get(packed);
  const content = inner?.isWord() ? context.readInserted(inner) : undefined;
  if (packed) seen.add(packed);
  const properties = propertiesOf(found, context, content ? ['r:id'] : []);
  flow.place(withProperties(item('inserted-file', undefined, {}, content), properties));
}
