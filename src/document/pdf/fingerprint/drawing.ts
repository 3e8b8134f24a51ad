import type { Pair } from '../../../model/sides.js';
import { type Objects, type PdfDict, PdfStream, type Stored, Unreadable } from '../objects/objects.js';
import { decodeWhole } from '../objects/streams.js';
import type { Appearances } from './annotations.js';
import { keys, type Matcher, UNSEEN_IN_STREAM } from './matcher.js';
import { type SameText, sameOperations } from './operations.js';
import { PairMap } from './pair-map.js';
import { matchSubsets } from './subsets.js';

const UNSEEN_IN_FORM = new Set([...UNSEEN_IN_STREAM, 'Resources']);
const OPAQUE = { BM: 'Normal', CA: 1, ca: 1, AIS: false, SMask: 'None' };
const SOFT_MASK = keys('SMask');
const MASK_GROUP = keys('G');
const FONT_NAME = keys('Name');
/** Bounds the work on forms that draw each other over and over. */
const MAX_FORMS_PER_PAGE = 20_000;
const MAX_FORM_DEPTH = 32;

type Entry = Stored | undefined;

/** The resources in force. Poppler looks for a name that they lack in those of the content that drew this one. */
interface Scope {
  resources: Pair<PdfDict | undefined>;
  parent?: Scope;
  /** Whether a name was looked up in the parent, so that the answer holds for this use only. */
  borrows?: boolean;
}

/** Compares content step by step, following only the resources that it uses, under whatever names. */
export class DrawingMatcher {
  private readonly forms = new PairMap<PdfStream, boolean>();
  private readonly fonts = new PairMap<PdfDict, SameText | false>();
  private formsLeft = 0;
  private depth = 0;

  constructor(private readonly matcher: Matcher) {}

  samePage(contents: Pair<PdfStream[]>, resources: Scope['resources'], appearances: Appearances): boolean {
    this.formsLeft = MAX_FORMS_PER_PAGE;
    this.depth = 0;
    const scope = { resources };
    return this.sameContent(contents, scope) && appearances.every(([a, b]) => this.sameForm(a, b, scope));
  }

  private sameContent(contents: Pair<PdfStream[]>, scope: Scope): boolean {
    const { matcher } = this;
    // Images, shadings and other colour spaces name colour spaces too, and /DefaultRGB is used unnamed.
    const spacesA = matcher.a.dict(scope.resources.original, 'ColorSpace');
    if (!matcher.sameEntries(spacesA, matcher.b.dict(scope.resources.candidate, 'ColorSpace'))) return false;
    const data = {
      original: contents.original.map((stream) => decodeWhole(matcher.a, stream)),
      candidate: contents.candidate.map((stream) => decodeWhole(matcher.b, stream)),
    };
    return sameOperations(data, {
      nested: this.depth > 0,
      font: (names) => this.matchFont(...this.lookUp(scope, 'Font', names)),
      sameResource: (category, names) => this.sameResource(category, ...this.lookUp(scope, category, names), scope),
    });
  }

  private lookUp(innermost: Scope, category: string, names: Pair<string>): [Entry, Entry] {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const a = this.matcher.a.dict(scope.resources.original, category)?.get(names.original);
      const b = this.matcher.b.dict(scope.resources.candidate, category)?.get(names.candidate);
      const found = [this.matcher.a.resolve(a), this.matcher.b.resolve(b)].filter((value) => value !== null).length;
      if (found === 2) return [a, b];
      if (found === 1) break;
      scope.borrows = true;
    }
    throw new Unreadable('a resource is missing');
  }

  private sameResource(category: string, a: Entry, b: Entry, scope: Scope): boolean {
    const { matcher } = this;
    if (category === 'XObject' && matcher.a.name(a, 'Subtype') === 'Form') return this.sameForm(a, b, scope);
    // A pattern is painted later, in a scope that is not known here, so it may borrow from none.
    if (category === 'Pattern') return this.sameForm(a, b, undefined);
    if (category !== 'ExtGState') return matcher.same(a, b);
    const [stateA, stateB] = [matcher.a.resolve(a), matcher.b.resolve(b)];
    if (!(stateA instanceof Map && stateB instanceof Map) || stateA.has('Font')) return false;
    const [maskA, maskB] = [matcher.a.dict(a, 'SMask'), matcher.b.dict(b, 'SMask')];
    if (!maskA || !maskB) return matcher.sameEntries(stateA, stateB);
    return (
      matcher.sameEntries(stateA, stateB, SOFT_MASK) &&
      matcher.sameEntries(maskA, maskB, MASK_GROUP) &&
      this.sameForm(maskA.get('G'), maskB.get('G'), scope)
    );
  }

  /** For any stream that holds content. Other values must simply be equal. */
  private sameForm(storedA: Entry, storedB: Entry, parent: Scope | undefined): boolean {
    const { matcher } = this;
    const [a, b] = [matcher.a.resolve(storedA), matcher.b.resolve(storedB)];
    if (!(a instanceof PdfStream && b instanceof PdfStream)) return matcher.same(storedA, storedB);
    const known = this.forms.get(a, b);
    if (known !== undefined) return known;
    const resources = { original: matcher.a.dict(a, 'Resources'), candidate: matcher.b.dict(b, 'Resources') };
    const scope: Scope = { resources, parent };
    const same =
      matcher.sameEntries(a.dict, b.dict, UNSEEN_IN_FORM) &&
      (!a.dict.has('Group') ||
        transparency(matcher.a, resources.original) === transparency(matcher.b, resources.candidate)) &&
      this.sameNested(a, b, scope);
    if (!scope.borrows) this.forms.set(a, b, same);
    return same;
  }

  private sameNested(a: PdfStream, b: PdfStream, scope: Scope): boolean {
    if (--this.formsLeft < 0 || ++this.depth > MAX_FORM_DEPTH) throw new Unreadable('too many forms');
    const same = this.sameContent({ original: [a], candidate: [b] }, scope);
    this.depth--;
    return same;
  }

  private matchFont(storedA: Entry, storedB: Entry): SameText | false {
    const { matcher } = this;
    const [a, b] = [matcher.a.resolve(storedA), matcher.b.resolve(storedB)];
    if (!(a instanceof Map && b instanceof Map)) return false;
    // From 24.02 on, Poppler falls back on /Name to choose a font.
    if (matcher.a.name(a, 'BaseFont') === undefined && !matcher.same(a.get('Name'), b.get('Name'))) return false;
    let match = this.fonts.get(a, b);
    if (match === undefined) {
      // Stands if Unreadable is thrown, or if a glyph uses its own font.
      this.fonts.set(a, b, false);
      if (matcher.sameEntries(a, b, FONT_NAME)) match = this.sameGlyphContent(a, b) && 'same-codes';
      else match = matchSubsets(matcher, a, b);
      this.fonts.set(a, b, match);
    }
    return match;
  }

  /** The glyphs of equal Type 3 fonts can still differ, by borrowing resources from the page. */
  private sameGlyphContent(fontA: PdfDict, fontB: PdfDict): boolean {
    const { a, b } = this.matcher;
    const resources = { original: a.dict(fontA, 'Resources'), candidate: b.dict(fontB, 'Resources') };
    const glyphs = { original: a.dict(fontA, 'CharProcs'), candidate: b.dict(fontB, 'CharProcs') };
    return [...(glyphs.original?.keys() ?? [])].every((name) => {
      const [original, candidate] = [a.stream(glyphs.original, name), b.stream(glyphs.candidate, name)];
      return !!original && !!candidate && this.sameNested(original, candidate, { resources });
    });
  }
}

/** The kinds of transparency in a form's graphics states. Used or not, they make Poppler draw it as a group. */
function transparency(objects: Objects, resources: PdfDict | undefined): string {
  const states = [...(objects.dict(resources, 'ExtGState')?.values() ?? [])];
  const differs = ([key, opaque]: [string, unknown]): boolean =>
    states.some((state) => (objects.get(state, key) ?? opaque) !== opaque);
  return Object.entries(OPAQUE).map(differs).join();
}
