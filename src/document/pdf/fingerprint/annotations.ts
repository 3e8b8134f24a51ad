import type { Pair } from '../../../model/sides.js';
import type { ParsedPdf } from '../objects/file.js';
import { type Objects, type PdfDict, PdfRef, type Stored, Unreadable } from '../objects/objects.js';
import { keys, type Matcher } from './matcher.js';

const UNSEEN = 'AP P Parent Popup IRT NM M CreationDate StructParent AA Metadata';
const UNSEEN_IN_ANNOTATION = keys(UNSEEN);
const UNSEEN_BY_SUBTYPE = new Map([
  ['Link', keys(`${UNSEEN} A PA Dest Contents`)],
  ['Widget', keys(`${UNSEEN} A`)],
]);
const UNSEEN_IN_FIELD = keys(`${UNSEEN} A Kids`);
const UNSEEN_IN_FORM = keys('Fields XFA SigFlags CO');
const MAX_FIELD_DEPTH = 64;

export type Appearances = [Stored | undefined, Stored | undefined][];

/** Compares pages' annotations, with the form fields and form defaults from which Poppler may generate their look. */
export class AnnotationMatcher {
  private listedFields?: Pair<Map<PdfDict, PdfDict | null>>;
  private sameDefaults?: boolean;

  constructor(
    private readonly matcher: Matcher,
    private readonly documents: Pair<ParsedPdf>,
  ) {}

  /** Undefined if the annotations differ; otherwise their appearances, which are left to the caller. */
  match(pageA: PdfDict, pageB: PdfDict): Appearances | undefined {
    const { matcher } = this;
    const listA = annotationsOf(matcher.a, pageA);
    const listB = annotationsOf(matcher.b, pageB);
    if (listA.length !== listB.length) return undefined;
    const appearances: Appearances = [];
    const same = listA.every((storedA, index) => {
      const storedB = listB[index];
      const [a, b] = [matcher.a.resolve(storedA), matcher.b.resolve(storedB)];
      if (!(a instanceof Map && b instanceof Map)) return a === null && b === null;
      const subtype = matcher.a.name(a, 'Subtype') ?? '';
      return (
        storedA instanceof PdfRef === storedB instanceof PdfRef &&
        matcher.sameEntries(a, b, UNSEEN_BY_SUBTYPE.get(subtype) ?? UNSEEN_IN_ANNOTATION) &&
        // A pop-up is drawn only if it has no parent, and a screen with an action only if /P is one of the pages.
        (subtype !== 'Popup' || (matcher.a.get(a, 'Parent') === null) === (matcher.b.get(b, 'Parent') === null)) &&
        (subtype !== 'Screen' || !a.has('A')) &&
        (subtype === 'Link' || this.sameFormDefaults()) &&
        (subtype !== 'Widget' || this.sameField(a, b)) &&
        this.pairAppearances(matcher.a.dict(a, 'AP'), matcher.b.dict(b, 'AP'), appearances)
      );
    });
    return same ? appearances : undefined;
  }

  /** Only the normal appearance is drawn. It is a stream, or a stream for each state. */
  private pairAppearances(a: PdfDict | undefined, b: PdfDict | undefined, appearances: Appearances): boolean {
    if (!a || !b) return a === b;
    const [statesA, statesB] = [this.matcher.a.dict(a, 'N'), this.matcher.b.dict(b, 'N')];
    if (!statesA || !statesB) {
      appearances.push([a.get('N'), b.get('N')]);
      return true;
    }
    for (const [state, stored] of statesA) appearances.push([stored, statesB.get(state)]);
    const sameStates = statesA.size === statesB.size && [...statesA.keys()].every((state) => statesB.has(state));
    return sameStates && a.get('N') instanceof PdfRef === b.get('N') instanceof PdfRef;
  }

  private sameFormDefaults(): boolean {
    const a = this.matcher.a.dict(this.documents.original.catalog, 'AcroForm');
    const b = this.matcher.b.dict(this.documents.candidate.catalog, 'AcroForm');
    this.sameDefaults ??= !a === !b && this.matcher.sameEntries(a, b, UNSEEN_IN_FORM);
    return this.sameDefaults;
  }

  /** A widget inherits through /Parent, but Poppler finds its field from the top, through /Kids. Both must agree. */
  private sameField(widgetA: PdfDict, widgetB: PdfDict): boolean {
    const { matcher } = this;
    this.listedFields ??= {
      original: listFields(matcher.a, this.documents.original.catalog),
      candidate: listFields(matcher.b, this.documents.candidate.catalog),
    };
    const { original, candidate } = this.listedFields;
    let [a, b] = [widgetA, widgetB];
    for (let depth = 0; depth < MAX_FIELD_DEPTH; depth++) {
      const [parentA, parentB] = [matcher.a.dict(a, 'Parent'), matcher.b.dict(b, 'Parent')];
      if (original.has(a) !== candidate.has(b)) return false;
      if (original.has(a) && (original.get(a) !== (parentA ?? null) || candidate.get(b) !== (parentB ?? null))) {
        return false;
      }
      if (!parentA || !parentB) return parentA === parentB;
      if (!matcher.sameEntries(parentA, parentB, UNSEEN_IN_FIELD)) return false;
      if (kindsOfKids(matcher.a, parentA) !== kindsOfKids(matcher.b, parentB)) return false;
      [a, b] = [parentA, parentB];
    }
    return false;
  }
}

function annotationsOf(objects: Objects, page: PdfDict): Stored[] {
  const list = objects.get(page, 'Annots') ?? [];
  if (!Array.isArray(list)) throw new Unreadable('the annotations are no array');
  return list;
}

/** Every field and widget under the form's /Fields, with the field that lists it. */
function listFields(objects: Objects, catalog: PdfDict): Map<PdfDict, PdfDict | null> {
  const listed = new Map<PdfDict, PdfDict | null>();
  const add = (kids: Stored[] | undefined, parent: PdfDict | null): void => {
    for (const kid of kids ?? []) {
      const field = objects.resolve(kid);
      if (!(kid instanceof PdfRef && field instanceof Map) || listed.has(field))
        throw new Unreadable('odd form fields');
      listed.set(field, parent);
    }
  };
  add(objects.array(objects.dict(catalog, 'AcroForm'), 'Fields'), null);
  for (const field of listed.keys()) add(objects.array(field, 'Kids'), field);
  return listed;
}

/** Poppler drops kids from a field that mixes widgets with fields, so their kinds count, in order of first use. */
function kindsOfKids(objects: Objects, field: PdfDict): string {
  const kindOf = (kid: Stored): string => ['Subtype', 'FT', 'Parent'].map((key) => !objects.get(kid, key)).join();
  return [...new Set(objects.array(field, 'Kids')?.map(kindOf))].join(' ');
}
