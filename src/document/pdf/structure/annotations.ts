import { type Item, item, quoted } from '../../snapshot/item.js';
import type { PdfDict } from '../objects/objects.js';
import { actionsOf } from './actions.js';
import { associatedFiles, attachment } from './attachments.js';
import { details } from './details.js';
import { edgesOf, type Source } from './source.js';
import { entries, entry, flagNames, languageOf, textEntry } from './values.js';

const FLAGS = {
  1: 'invisible',
  2: 'hidden',
  3: 'print',
  4: 'no-zoom',
  5: 'no-rotate',
  6: 'no-view',
  7: 'read-only',
  8: 'locked',
  9: 'toggle-no-view',
  10: 'locked-contents',
};

/** Widgets are listed with their field, and a pop-up is only the window of another annotation. */
const LISTED_ELSEWHERE = ['Widget', 'Popup'];

export function readAnnotations(source: Source): Item[] {
  const { objects } = source;
  return source.tree.pages.flatMap((_, index) => {
    const page = index + 1;
    const read = (): Item[] =>
      annotationsOn(source, page)
        .filter(
          (dict) => !LISTED_ELSEWHERE.includes(objects.name(dict, 'Subtype') ?? '') && !isIgnored(source, dict, page),
        )
        .map((dict) => readAnnotation(source, dict, page));
    return source.part(read, { page });
  });
}

/** In the order in which the page lists them, which is also their tab order unless the page sets another. */
export function annotationsOn({ objects, tree }: Source, page: number): PdfDict[] {
  return objects.list(tree.pages[page - 1]?.dict, 'Annots').flatMap((stored) => objects.entries(stored) ?? []);
}

export function annotationFlags({ objects }: Source, annotation: PdfDict): string | undefined {
  return flagNames(objects.number(annotation, 'F'), FLAGS);
}

/** Whether its centre lies in an `--ignore` box. */
export function isIgnored(source: Source, annotation: PdfDict, page: number): boolean {
  const isInside = source.ignoredArea(page);
  if (!isInside) return false;
  const [left, bottom, right, top] = edgesOf(source.objects.numbers(annotation, 'Rect') ?? []);
  return isInside({ x: (left + right) / 2, y: (bottom + top) / 2 });
}

function readAnnotation(source: Source, dict: PdfDict, page: number): Item {
  const attributes = {
    page,
    ...entries(source, dict, { contents: 'Contents', author: 'T', subject: 'Subj', icon: 'Name', state: 'State' }),
    'rich-text': (source.reading.hasAdditions || !dict.has('Contents')) && quoted(textEntry(source, dict, 'RC')),
    reply: source.has(dict, 'IRT'),
    language: languageOf(source, dict),
    flags: annotationFlags(source, dict),
    ...details(source, 'annotation', dict),
  };
  const children = source.part(() => [
    ...actionsOf(source, dict),
    ...attachment(source, dict.get('FS')),
    ...associatedFiles(source, dict),
  ]);
  return item('annotation', entry(source, dict, 'Subtype'), attributes, children);
}
