import { addAttributes, type Item, item, outlineOf, quoted, textIn } from '../../snapshot/item.js';
import { PartError } from '../package.js';
import type { Element } from '../xml.js';
import type { Context } from './context.js';
import { unknown } from './fingerprint.js';
import { bare, isOn } from './names.js';
import { attributesOf, propertiesOf, withProperties } from './properties.js';
import { guarded, optionalPart, readPart } from './scope.js';
import { readStory } from './story.js';

const REFERENCES = ['w:headerReference', 'w:footerReference'];

export function readLayouts(context: Context): Item[] {
  return context.layouts.flatMap((layout) =>
    guarded(() => [withProperties(item('section'), propertiesOf(layout, context, REFERENCES))]),
  );
}

/** A section that names none has those of the section before, so one is listed only where it changes. */
export function readMargins(context: Context, kind: 'header' | 'footer'): Item[] {
  const current = new Map<string, string>();
  return context.layouts.flatMap(({ children }, index) => {
    const references = children.filter(({ name }) => name === `w:${kind}Reference`);
    const typeOf = ({ attributes }: Element): string => attributes['w:type'] ?? 'default';
    return references
      .sort((a, b) => Number(typeOf(a) > typeOf(b)) - Number(typeOf(a) < typeOf(b)))
      .flatMap((reference) => {
        const content = guarded(() => {
          const part = context.file.relationships(context.part).get(reference.attributes['r:id'] ?? '')?.target;
          if (part === undefined) throw new PartError(`the ${kind} of section ${index + 1} is missing`);
          return readStory(readPart(context, part), { ...context, part });
        });
        const [type, printed] = [typeOf(reference), outlineOf(content)];
        if (current.get(type) === printed) return [];
        current.set(type, printed);
        return item(kind, bare(type), { 'from-section': index + 1 }, content);
      });
  });
}

/** In the order of their anchors, and without numbers, so that a new note changes no other. */
export function readNotes(context: Context, kind: keyof Context['cited']): Item[] {
  const { part, root, faults } = optionalPart(context, context.part, `${kind}s`);
  const within = { ...context, part };
  const threads = kind === 'comment' ? readThreads(context, root) : undefined;
  const all = root?.children ?? [];
  const byId = new Map(all.map((note) => [note.attributes['w:id'], note]));
  const read = (note: Element): Item => {
    if (note.name !== `w:${kind}`) return unknown(note, within);
    const entry = withProperties(item(kind, undefined, {}, readStory(note, within)), attributesOf(note, within));
    return threads?.describe(note, entry) ?? entry;
  };
  const cited = new Set(context.cited[kind].map((id) => byId.get(id)));
  const notes = context.cited[kind].map((id) => {
    const note = byId.get(id);
    return note ? read(note) : item(kind, undefined, { missing: true });
  });
  // The lines that set notes off from the text are in most files, and show only where there are notes.
  const others = all.filter((note) => !cited.has(note) && (cited.size > 0 || !note.attributes['w:type']));
  const loose = others.map((note) => addAttributes(read(note), { unanchored: !note.attributes['w:type'] }));
  const keyed = loose.map((entry) => ({ entry, key: outlineOf([entry]) }));
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return [...notes, ...keyed.map(({ entry }) => entry), ...faults, ...(threads?.faults ?? [])];
}

/** Replies and "done" lie in a part of their own, which knows a comment by the ID of its last paragraph. */
function readThreads(
  context: Context,
  comments: Element | undefined,
): { faults: Item[]; describe(comment: Element, entry: Item): Item } {
  const { root, faults } = optionalPart(context, context.part, 'commentsExtended');
  const idOf = (comment: Element): string | undefined =>
    comment.children.findLast(({ name }) => name === 'w:p')?.attributes['x:paraId'];
  const states = new Map(root?.children.map(({ attributes }) => [attributes['x:paraId'], attributes]));
  const entries = new Map<string | undefined, Item>();
  const known = new Set(comments?.children.map(idOf));
  const describe = (comment: Element, entry: Item): Item => {
    const { 'x:done': done, 'x:paraIdParent': parent } = states.get(idOf(comment) ?? '') ?? {};
    entries.set(idOf(comment), entry);
    const answered = parent !== undefined && known.has(parent) && textIn(entries.get(parent)?.children ?? []);
    return addAttributes(entry, { done: isOn(done), 'reply-to': answered !== false && quoted(answered) });
  };
  return { faults, describe };
}
