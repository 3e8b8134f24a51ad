import { flatten, type Item, item, quoted } from '../../snapshot/item.js';
import { type Element, merged } from '../xml.js';
import type { Context } from './context.js';
import type { Fields } from './fields.js';
import { unknown } from './fingerprint.js';
import type { Flow } from './flow.js';
import { readGraphic } from './graphics.js';
import { keyOf } from './names.js';
import { attributesOf, type Properties, propertiesOf, withProperties } from './properties.js';
import type { Scope } from './scope.js';

/** A story while it is being read. */
export interface Story {
  context: Context;
  flow: Flow;
  fields: Fields;
  /** The tracked changes around what is being read, such as `inserted-by`. */
  tracked: Properties;
  /** The comments whose range has been marked. */
  commented: Set<string>;
  readBlocks(holder: Element, scope: Scope): Item[];
}

const CHARACTERS = new Map(
  Object.entries({ 'w:tab': '\t', 'w:cr': '\n', 'w:noBreakHyphen': '\u2011', 'w:softHyphen': '\u00ad' }),
);
const TEXTS = new Set(['w:t', 'w:delText']);
const GRAPHICS = new Set(['w:drawing', 'w:pict', 'w:object']);
const SKIPPED = new Set(['w:rPr', 'w:lastRenderedPageBreak', 'w:annotationRef']);
/** Marks that their attributes describe in full. */
const MARKS = /^w:(sym|ptab|pgNum|(foot|end)noteRef|(continuationS|s)eparator|(day|month|year)(Short|Long))$/;

export function readRun(run: Element, story: Story): void {
  const { context, tracked } = story;
  const format = [...tracked, ...attributesOf(run, context), ...propertiesOf(merged(run, 'w:rPr'), context)];
  for (const content of run.children) readContent(content, format, story);
}

/**
 * Of the ways in which a file says one thing, reads the one that Word would. Another way is listed only where its
 * text differs, since other programs may show that one.
 */
export function readAlternatives(holder: Element, { flow, context }: Story, read: (content: Element) => void): void {
  const isUnderstood = ({ attributes }: Element): boolean => !attributes.Requires?.includes('{');
  const chosen = holder.children.find(isUnderstood);
  for (const content of chosen?.children ?? []) read(content);
  for (const other of holder.children) {
    if (!isUnderstood(other)) flow.place(unknown(other, context));
    else if (other !== chosen && textOf(other) !== textOf(chosen) && textOf(other) !== '') {
      flow.place(item('fallback', undefined, { text: quoted(textOf(other)) }));
    }
  }
}

function readContent(content: Element, format: Properties, story: Story): void {
  const { context, flow, fields } = story;
  const { name, attributes } = content;
  const place = (entry: Item): void => flow.place(withProperties(entry, format));
  const own = (): Properties => attributesOf(content, context);
  const text = textIn(content);
  const note = /^w:(footnote|endnote|comment)Reference$/.exec(name)?.[1] as keyof Context['cited'] | undefined;
  if (text !== undefined) write(text, format, story, name === 'w:delText');
  else if (SKIPPED.has(name)) return;
  else if (name === 'w:instrText' || name === 'w:delInstrText') {
    if (!fields.addCode(content.text, name === 'w:delInstrText'))
      place(item('code', undefined, { text: quoted(content.text) }));
  } else if (name === 'w:fldChar') {
    const type = attributes['w:fldCharType'];
    if (type === 'begin')
      fields.begin(
        [...story.tracked, ...propertiesOf(content, context, ['w:fldCharType'])],
        format.slice(story.tracked.length),
      );
    else if (type === 'separate') fields.separate();
    else if (type === 'end') fields.end();
    else place(unknown(content, context));
  } else if (note) {
    const id = attributes['w:id'] ?? '';
    context.cited[note].push(id);
    if (note !== 'comment') place(withProperties(item(note), own()));
    else if (!story.commented.has(id)) flow.place(item(note));
  } else if (name === 'w:br') place(withProperties(item('break'), own()));
  else if (GRAPHICS.has(name)) place(readGraphic(content, context, story.readBlocks));
  else if (MARKS.test(name)) place(withProperties(item(keyOf(name)), own()));
  else if (name === 'mc:AlternateContent')
    readAlternatives(content, story, (inner) => readContent(inner, format, story));
  else place(withProperties(unknown(content, context), textOf(content) ? [['text', quoted(textOf(content))]] : []));
}

function write(text: string, format: Properties, { flow, fields, tracked }: Story, isDeleted: boolean): void {
  const isGone = isDeleted || tracked.some(([key]) => key === 'deleted-by' || key === 'moved-away-by');
  if (fields.addCode(text, isGone)) return;
  if (isGone) flow.writeDeleted(text, withProperties(item('deleted'), format));
  else flow.write(text, format);
}

/** The characters that a run's content stands for, if it is no more than that. */
function textIn({ name, text, attributes, children }: Element): string | undefined {
  if (children.length > 0) return undefined;
  if (name === 'w:br')
    return Object.values(attributes).every((value) => /^(textWrapping|none)$/.test(value)) ? '\n' : undefined;
  // Word shows a line feed within the text as a space, so it must not read as a line break.
  return TEXTS.has(name) ? text.replaceAll('\n', '\u240a') : CHARACTERS.get(name);
}

function textOf(holder: Element | undefined): string {
  return flatten(holder?.children ?? []).reduce((all, { name, text }) => (TEXTS.has(name) ? all + text : all), '');
}
