import { addAttributes, type Item, item, quoted } from '../../snapshot/item.js';
import { placeSpans, RUN, type Span } from '../../snapshot/spans.js';
import type { Properties } from './properties.js';

interface Line {
  text: string;
  /** In the order in which they start. */
  marks: Map<Item, Span>;
  runs: Map<Item, Span>;
  lastRun?: { span: Span; format: Properties };
  /** The last mark, while it is deleted text that more of the same may join. */
  deleted?: { entry: Item; format: string; text: string };
}

/** The end of a range that has not come yet. */
const OPEN = -1;

/** Gathers the lines of one story. What is placed goes into the current paragraph, or else between paragraphs. */
export class Flow {
  items: Item[] = [];
  private line: Line | undefined;
  private readonly ranges = new Map<unknown, Item>();

  get isInParagraph(): boolean {
    return this.line !== undefined;
  }

  /** What `fill` adds goes under `entry`. */
  nest(entry: Item, fill: () => void): void {
    const { items, line } = this;
    this.place(entry);
    [this.items, this.line] = [entry.children, undefined];
    fill();
    [this.items, this.line] = [items, line];
  }

  paragraph(entry: Item, fill: () => void): void {
    const [outer, line]: [Line | undefined, Line] = [this.line, { text: '', marks: new Map(), runs: new Map() }];
    this.place(entry);
    this.line = line;
    fill();
    this.line = outer;
    for (const [mark, span] of line.marks) {
      if (span[1] !== OPEN) continue;
      span[1] = line.text.length;
      addAttributes(mark, { continues: true });
    }
    entry.value = quoted(line.text);
    entry.children = [...placeSpans(line.runs, line.text), ...placeSpans(line.marks, line.text), ...entry.children];
  }

  write(text: string, format: Properties): void {
    const { line } = this;
    if (text === '') return;
    if (!line) {
      this.paragraph(item('paragraph', undefined, { implied: true }), () => this.write(text, format));
      return;
    }
    const start = line.text.length;
    line.text += text;
    line.deleted = undefined;
    if (format.length === 0) return;
    const { lastRun } = line;
    const span: Span = [start, line.text.length];
    // Properties that are spelled alike are the same objects, so most split runs are joined here at little cost.
    if (
      lastRun?.span[1] === start &&
      lastRun.format.length === format.length &&
      format.every((own, at) => own === lastRun.format[at])
    ) {
      lastRun.span[1] = span[1];
    } else {
      line.lastRun = { span, format };
      line.runs.set({ type: RUN, value: undefined, attributes: new Map(format), children: [] }, span);
    }
  }

  /** Text that a tracked change takes out is no part of the paragraph's text. */
  writeDeleted(text: string, entry: Item): void {
    const format = [...entry.attributes].join(' ');
    if (text === '') return;
    let deleted = this.line?.deleted;
    if (deleted?.format !== format) {
      deleted = { entry, format, text: '' };
      entry.attributes = new Map([['text', ''], ...entry.attributes]);
      this.place(entry);
    }
    deleted.text += text;
    deleted.entry.attributes.set('text', quoted(deleted.text));
    if (this.line) this.line.deleted = deleted;
  }

  place(entry: Item, end?: number): void {
    const { line } = this;
    if (!line) return void this.items.push(entry);
    line.marks.set(entry, [line.text.length, end ?? line.text.length]);
    line.deleted = undefined;
  }

  open(key: unknown, entry: Item): void {
    this.place(entry, OPEN);
    this.ranges.set(key, entry);
  }

  /** A range that began in another paragraph ends with a line of its own. Says whether the range is empty. */
  close(key: unknown): boolean {
    const entry = this.ranges.get(key);
    if (!entry) return false;
    this.ranges.delete(key);
    const span = this.line?.marks.get(entry);
    if (span && this.line) span[1] = this.line.text.length;
    else this.place(item(`${entry.type}-end`));
    return span !== undefined && span[0] === span[1];
  }
}
