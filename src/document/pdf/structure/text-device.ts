import type { Point } from '../../../model/box.js';
import { transform } from '../../../model/matrix.js';
import type { ContentMark, Device, Painted, ShownText } from '../content/device.js';
import type { State } from '../content/state.js';
import type { Glyph } from '../fonts/glyph.js';
import { type PdfDict, type PdfStream, Unreadable } from '../objects/objects.js';
import type { Source } from './source.js';

/** A stretch of marked content, or a drawn XObject. */
export interface TagMark {
  tag: string;
  properties: PdfDict | undefined;
  /** The form that it is written in; undefined for the page's own content. */
  form: PdfStream | undefined;
  /** Set if it is an XObject. */
  object?: PdfStream;
}

/** One string of a text-showing operator. */
export interface PlacedText {
  glyphs: readonly Glyph[];
  font: PdfDict;
  invisible: boolean;
  /** In the page's user space: the baseline's ends, and one em along it. */
  start: Point;
  end: Point;
  em: Point;
}

export interface ContentListener {
  /** Each `open` is followed by its `close`, however the content nests them. */
  open(mark: TagMark): void;
  close(): void;
  text(shown: PlacedText): void;
  image(centre: Point): void;
  drawing(): void;
}

/** On one page. A form that only draws is read once, and does not count. */
const MOST_FORM_RUNS = 50_000;
const INVISIBLE_MODES = [3, 7];

/** Hands on what a snapshot needs of content. How it places text is part of the snapshots' stored format. */
export class TextDevice implements Device {
  readonly writesVertically = false;
  /** Forms that hold no text, image or mark, and whether they paint. */
  private readonly plainForms = new Map<PdfStream, boolean>();
  private counts = { formRuns: 0, drawings: 0, others: 0 };
  private to?: ContentListener;
  /** The last form to be run. Any other stream that is read belongs to a font. */
  private entered?: PdfStream;

  constructor(private readonly source: Source) {}

  startPage(listener: ContentListener): void {
    this.to = listener;
    this.counts = { formRuns: 0, drawings: 0, others: 0 };
  }

  read(stream: PdfStream): Buffer {
    const { objects, reading, data } = this.source;
    if (stream !== this.entered) return data(stream);
    const own = objects.dict(stream, 'Resources');
    return reading.content(data(stream), own && ((category, name) => !objects.dict(own, category)?.has(name)));
  }

  advance(glyph: Glyph): number {
    return glyph.snapshotWidth / 1000;
  }

  open({ tag, properties, scope }: ContentMark): void {
    this.counts.others++;
    this.to?.open({
      tag: this.source.reading.name(tag),
      properties: this.source.objects.entries(properties),
      form: scope.form,
    });
  }

  close(): void {
    this.to?.close();
  }

  text({ glyphs, font, matrix, pens }: ShownText, state: State): void {
    if (font.fault) throw font.fault;
    this.counts.others++;
    const [a, b, , , x, y] = matrix;
    const [length, size] = [pens[glyphs.length] as number, state.fontSize * state.horizontalScale];
    this.to?.text({
      glyphs,
      font: font.dict,
      invisible: INVISIBLE_MODES.includes(state.renderMode),
      start: { x, y },
      end: { x: x + a * length, y: y + b * length },
      em: { x: a * size, y: b * size },
    });
  }

  path(): void {
    this.counts.drawings++;
    this.to?.drawing();
  }

  shading(): void {
    this.path();
  }

  image(image: Painted, { ctm }: State): void {
    this.counts.others++;
    const [x = 0, y = 0] = transform([0.5, 0.5], ctm);
    if (image.name === undefined) this.to?.image({ x, y });
    else this.within(image, () => this.to?.image({ x, y }));
  }

  form(form: Painted, _: State, run: () => void): void {
    this.within(form, (stream) => {
      const { counts, plainForms } = this;
      if (plainForms.get(stream)) this.path();
      if (plainForms.has(stream)) return;
      if (++counts.formRuns > MOST_FORM_RUNS) throw new Unreadable(`forms are drawn over ${MOST_FORM_RUNS} times`);
      const before = { ...counts };
      this.entered = stream;
      run();
      if (counts.others > before.others) return;
      counts.formRuns--;
      plainForms.set(stream, counts.drawings > before.drawings);
    });
  }

  fault(reason: string): void {
    this.counts.others++;
    this.source.fault(reason);
  }

  irregular(): void {
    // A snapshot records what the file says, whatever Poppler makes of it.
  }

  private within({ entry, scope }: Painted, work: (object: PdfStream) => void): void {
    const object = this.source.objects.resolve(entry) as PdfStream;
    this.to?.open({ tag: '', properties: undefined, form: scope.form, object });
    work(object);
    this.to?.close();
  }
}
