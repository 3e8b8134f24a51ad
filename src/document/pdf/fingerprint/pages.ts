import { both, mapSides, type Pair, SIDES } from '../../../model/sides.js';
import { type Objects, type PdfDict, PdfRef, PdfStream, Unreadable } from '../objects/objects.js';
import { type PagedPdf, type PdfPage, rotationOf } from '../objects/pages.js';
import { decodeStream } from '../objects/streams.js';
import { AnnotationMatcher } from './annotations.js';
import { hintsAgree } from './linearised.js';
import { Matcher } from './matcher.js';

const SEEN_IN_PAGE = ['Group', 'UserUnit', 'OutputIntents'];
const SEEN_IN_RESOURCES = ['ColorSpace', 'Font', 'XObject', 'ExtGState', 'Pattern', 'Shading', 'Properties'];

/**
 * Makes the test of whether two pages, by their 1-based numbers, have equal fingerprints. Their objects are
 * compared side by side; where only the content or its resources differ, `sameItems` decides. It is given
 * their contents if nothing else differs. See docs/display-list.md.
 */
export function pageMatcher(
  files: Pair<PagedPdf>,
  sameItems: (pages: Pair<PdfPage>, contents?: Pair<Buffer[]>) => boolean,
): (pages: Pair<number>) => boolean {
  const documents = mapSides((side) => files[side].document);
  const matcher = new Matcher(documents);
  const intents = mapSides((side) => documents[side].catalog.get('OutputIntents'));
  if (!SIDES.every((side) => isTrusted(files[side])) || !matcher.same(intents.original, intents.candidate)) {
    return () => false;
  }
  const annotations = new AnnotationMatcher(matcher, documents);

  const samePage = (a: PdfPage, b: PdfPage): boolean => {
    if (a.ambiguous || b.ambiguous || geometry(a) !== geometry(b)) return false;
    if (!SEEN_IN_PAGE.every((key) => matcher.same(a.dict.get(key), b.dict.get(key), key))) return false;
    const appearances = annotations.match(a.dict, b.dict);
    if (!appearances) return false;
    const contents = { original: contentsOf(matcher.a, a.dict), candidate: contentsOf(matcher.b, b.dict) };
    // With every resource equal, it does not matter which of them are used.
    const isRestEqual =
      SEEN_IN_RESOURCES.every((key) => matcher.same(a.resources?.get(key), b.resources?.get(key))) &&
      appearances.every(([first, second]) => matcher.same(first, second));
    if (!isRestEqual) return sameItems({ original: a, candidate: b });
    if (areInStep(contents, (first, second) => matcher.areStoredAlike(first, second))) return true;
    const data = both((side) => soundData(side === 'original' ? matcher.a : matcher.b, contents[side]));
    return (
      (data && areInStep(data, (first, second) => first.equals(second))) ||
      sameItems({ original: a, candidate: b }, data)
    );
  };

  return (numbers) => {
    const { original, candidate } = mapSides((side) => files[side].tree.pages[numbers[side] - 1]);
    try {
      return !!original && !!candidate && samePage(original, candidate);
    } catch {
      // Besides Unreadable: data that cannot be decrypted, a font cut short, objects nested deeper than the stack.
      return false;
    }
  };
}

function isTrusted({ document, tree }: PagedPdf): boolean {
  const { objects, xref } = document;
  if (document.isAmbiguous(xref.root)) return false;
  if (xref.repaired || !tree.complete || !tree.pages.every(isLoadable)) return false;
  const declared = objects.integer(objects.get(xref.root, 'Pages'), 'Count');
  // Poppler refuses a count that is larger than the number of objects.
  return declared === tree.pages.length && declared <= xref.entries.size && hintsAgree(document, tree.pages);
}

/** A page that Poppler cannot load costs it the later pages too. */
function isLoadable({ dict }: PdfPage): boolean {
  return [dict.get('Contents'), dict.get('Annots')].every(
    (entry = null) => entry === null || entry instanceof PdfRef || Array.isArray(entry),
  );
}

function geometry(page: PdfPage): string {
  return `${page.mediaBox} ${page.cropBox ?? page.mediaBox} ${rotationOf(page)}`;
}

function areInStep<T>({ original, candidate }: Pair<T[]>, areAlike: (first: T, second: T) => boolean): boolean {
  return original.length === candidate.length && original.every((each, index) => areAlike(each, candidate[index] as T));
}

function soundData(objects: Objects, streams: PdfStream[]): Buffer[] | undefined {
  const decoded = streams.map((stream) => decodeStream(objects, stream));
  return decoded.some(({ fault, remaining }) => fault || remaining.length > 0)
    ? undefined
    : decoded.map(({ data }) => data);
}

function contentsOf(objects: Objects, page: PdfDict): PdfStream[] {
  const parts = objects.list(page, 'Contents').map((part) => objects.resolve(part));
  const lost = parts.length === 0 && page.get('Contents') && objects.get(page, 'Contents') === null;
  if (lost || !parts.every((part) => part instanceof PdfStream)) throw new Unreadable('the content is missing');
  return parts;
}
