import type { Point } from '../../../model/box.js';
import { IDENTITY } from '../../../model/matrix.js';
import type { Attributes, Item } from '../../snapshot/item.js';
import { Interpreter } from '../content/interpreter.js';
import { initialState } from '../content/state.js';
import type { Glyph } from '../fonts/glyph.js';
import { type PdfDict, PdfStream } from '../objects/objects.js';
import { type Fragment, readLine } from './line.js';
import type { Source } from './source.js';
import { gapBetween, type Placed } from './spacing.js';
import { type ContentListener, type PlacedText, type TagMark, TextDevice } from './text-device.js';
import { entries, languageOf } from './values.js';

/** A line or less of text, an image, or the paths of one owner. */
export interface Piece extends Placed {
  kind: 'text' | 'image' | 'drawing';
  text: string;
  page: number;
  context: Context;
}

/** What the marks around some content say of it. */
export interface Context {
  /** The list that takes its pieces: a tag's, or the document's artifacts or untagged content. */
  owner: Piece[];
  artifact?: Attributes;
  language?: string;
  alt?: string;
  expansion?: string;
  /** Text that stands for all that is shown inside, until it has been used. */
  actual?: { text: string };
}

/** The lists that the tag tree wants filled: by page or form and marked-content ID, or by XObject. */
export interface Claims {
  marked: Map<PdfDict | PdfStream, Map<number, Piece[]>>;
  objects: Map<PdfStream, Piece[]>;
  /** Those claimed on a page whose mark has not turned up. */
  unmet: Set<Piece[]>;
}

export interface Content {
  artifacts: Piece[];
  untagged: Piece[];
  /** Each of these is in its owner's list as well. */
  invisible: Piece[];
  fonts: Set<PdfDict>;
  unreadable: Item[];
}

const NOWHERE: Placed = { start: { x: 0, y: 0 }, end: { x: 0, y: 0 }, em: { x: 1, y: 0 } };

/** Reads every page's content, and hands each piece to the tag that claims it. */
export function readContent(source: Source, claims: Claims): Content {
  const { objects } = source;
  const content: Content = { artifacts: [], untagged: [], invisible: [], fonts: new Set(), unreadable: [] };
  const device = new TextDevice(source);
  const interpreter = new Interpreter(objects, device);
  content.unreadable = source.tree.pages.flatMap((page, index) => {
    const { dict, resources } = page;
    const collector = new Collector(source, claims, content, { dict, number: index + 1 });
    const read = (): Item[] => {
      source.checkPage(page);
      const streams = objects.list(dict, 'Contents').map((stored) => objects.resolve(stored));
      if (streams.some((stream) => stream !== null && !(stream instanceof PdfStream)))
        source.fault('its content is no stream');
      const parts = streams.flatMap((stream) =>
        stream instanceof PdfStream ? [source.data(stream), Buffer.from('\n')] : [],
      );
      const scope = { resources, base: IDENTITY };
      device.startPage(collector);
      interpreter.run([source.reading.content(Buffer.concat(parts))], scope, initialState(scope));
      return [];
    };
    const faults = source.part(read, { page: index + 1 });
    collector.flush();
    return faults;
  });
  return content;
}

/** Gathers the glyphs of one page into pieces. */
class Collector implements ContentListener {
  private context: Context;
  private readonly outer: Context[] = [];
  private readonly drawn = new Set<Piece[]>();
  private readonly isIgnored: ((point: Point) => boolean) | undefined;
  private line: { fragments: [Fragment, ...Fragment[]]; context: Context; invisible: boolean } | undefined;

  constructor(
    private readonly source: Source,
    private readonly claims: Claims,
    private readonly content: Content,
    private readonly page: { dict: PdfDict; number: number },
  ) {
    this.context = { owner: content.untagged };
    this.isIgnored = source.ignoredArea(page.number);
  }

  open(mark: TagMark): void {
    const { source, context } = this;
    const { properties } = mark;
    this.outer.push(context);
    const actual = source.objects.text(properties, 'ActualText');
    const artifact = mark.tag === 'Artifact' ? this.artifactOf(properties) : context.artifact;
    const owner = artifact ? this.content.artifacts : (this.claimant(mark) ?? context.owner);
    this.claims.unmet.delete(owner);
    this.context = {
      owner,
      artifact,
      language: languageOf(source, properties) ?? context.language,
      alt: source.objects.text(properties, 'Alt') ?? context.alt,
      expansion: source.reading.hasAdditions ? (source.objects.text(properties, 'E') ?? context.expansion) : undefined,
      actual: context.actual ?? (actual === undefined ? undefined : { text: actual }),
    };
  }

  close(): void {
    const { actual } = this.context;
    const outer = this.outer.pop() ?? this.context;
    // It stood for a drawing or an image, such as an emoji.
    if (actual?.text && actual !== outer.actual) this.add([actual.text], this.endOfLine(), false);
    this.context = outer;
  }

  text(shown: PlacedText): void {
    const { actual } = this.context;
    const kept = this.outsideBoxes(shown);
    if (kept.some(Boolean)) this.content.fonts.add(shown.font);
    if (actual) this.add([kept.some(Boolean) ? actual.text : ''], shown, shown.invisible);
    else this.add(kept, shown, shown.invisible);
    if (actual) actual.text = '';
  }

  image(centre: Point): void {
    if (!this.isIgnored?.(centre)) this.addGraphic('image');
  }

  drawing(): void {
    if (this.drawn.has(this.context.owner)) return;
    this.drawn.add(this.context.owner);
    this.addGraphic('drawing');
  }

  flush(): void {
    if (!this.line) return;
    const { fragments, context, invisible } = this.line;
    const { text, start, end, em } = readLine(fragments);
    const piece: Piece = { kind: 'text', text, page: this.page.number, context, start, end, em };
    context.owner.push(piece);
    if (invisible) this.content.invisible.push(piece);
    this.line = undefined;
  }

  private artifactOf(properties: PdfDict | undefined): Attributes {
    const { owner, artifact } = this.context;
    const inTag = artifact ? artifact['in-tag'] : owner !== this.content.untagged;
    return { ...entries(this.source, properties, { type: 'Type', subtype: 'Subtype' }), 'in-tag': inTag };
  }

  private claimant({ properties, form, object }: TagMark): Piece[] | undefined {
    if (object) return this.claims.objects.get(object);
    const id = this.source.objects.number(properties, 'MCID');
    // A form numbers its marks for itself only if tags refer to it, or it says so.
    const isScope = form && (this.claims.marked.has(form) || this.source.has(form, 'StructParents'));
    return id === undefined ? undefined : this.claims.marked.get(isScope ? form : this.page.dict)?.get(id);
  }

  private add(glyphs: string[], { start, end, em }: Placed, invisible: boolean): void {
    const { line, context } = this;
    const fragment = { glyphs, start, end, em };
    const isSameKind = line?.invisible === invisible && isAlike(line.context, context);
    if (isSameKind && gapBetween(line.fragments.at(-1) ?? fragment, fragment) !== 'line') line.fragments.push(fragment);
    else {
      this.flush();
      this.line = { fragments: [fragment], context, invisible };
    }
  }

  private endOfLine(): Placed {
    const last = this.line?.fragments.at(-1);
    return last ? { ...last, start: last.end } : NOWHERE;
  }

  private addGraphic(kind: Piece['kind']): void {
    if (kind === 'image') this.flush();
    this.context.owner.push({ kind, text: '', page: this.page.number, context: this.context, ...NOWHERE });
  }

  /** The glyphs' texts, with those in an ignored box left empty. */
  private outsideBoxes({ glyphs, start, end, em }: PlacedText): string[] {
    const { isIgnored } = this;
    if (!isIgnored) return glyphs.map(printed);
    const total = glyphs.reduce((sum, { snapshotWidth }) => sum + snapshotWidth, 0) || 1;
    let passed = 0;
    return glyphs.map((glyph) => {
      const width = glyph.snapshotWidth;
      const share = (passed + width / 2) / total;
      passed += width;
      // The middle of a small letter is a quarter of an em above the baseline.
      const x = start.x + (end.x - start.x) * share - em.y / 4;
      const y = start.y + (end.y - start.y) * share + em.x / 4;
      return isIgnored({ x, y }) ? '' : printed(glyph);
    });
  }
}

/** A code without a known character reads as `⟨1f⟩`, so that a change to it still shows. */
function printed({ snapshotText, code }: Glyph): string {
  return snapshotText || `⟨${code.toString(16)}⟩`;
}

export function isAlike(a: Context, b: Context): boolean {
  const sameArtifact = a.artifact === b.artifact || JSON.stringify(a.artifact) === JSON.stringify(b.artifact);
  return (
    a.owner === b.owner && a.language === b.language && a.alt === b.alt && a.expansion === b.expansion && sameArtifact
  );
}
