import { plural } from '../../model/printable.js';
import type { Spot, ViewRun } from '../html/view.js';
import { button, type Child, element, spoken } from './dom.js';

/** Runs that belong together: a deletion with the insertion that replaces it, or the parts of a moved passage. */
export interface Edit {
  link: Spot | null;
  elements: HTMLElement[];
}

export interface Redline {
  blocks: HTMLElement[];
  edits: Edit[];
}

/** Unchanged words that stay in sight on either side of an edit. */
const CONTEXT = 30;
/** Fewer words are not worth a fold. */
const LEAST_FOLDED = 15;

/** The running text with its edits. Unchanged paragraphs are folded, but for those next to a whole one that came or went. */
export function buildRedline(paragraphs: ViewRun[][], linkTo: (spot: Spot) => string): Redline {
  const edits = new Map<unknown, Edit>();
  const moves = movesOf(paragraphs);
  const editElement = (run: ViewRun): HTMLElement => {
    const { link } = run;
    const words = [spoken(`${run.kind}: `), run.text];
    const tag = run.kind === 'deleted' || run.kind === 'moved away' ? 'del' : 'ins';
    const attributes = { href: link ? linkTo(link) : '', title: `${run.kind}: show it on page ${run.page}` };
    const made = element(tag, { 'data-kind': run.kind }, ...(link ? [element('a', attributes, ...words)] : words));
    // The two ends of a move are a stop each.
    const key = link && link.finding >= 0 ? `${link.page} ${link.finding} ${run.kind === 'moved away'}` : run;
    if (!edits.get(key)?.elements.push(made)) edits.set(key, { link, elements: [made] });
    return made;
  };
  const paragraphElement = (runs: ViewRun[], keep = { start: false, end: false }): HTMLElement => {
    const parts = runs.flatMap((run, index): Child[] => {
      const sides = { start: index > 0 || keep.start, end: index < runs.length - 1 || keep.end };
      const made = run.kind === 'kept' ? keptWords(run.text, sides) : [moves.get(run), editElement(run)];
      return [...made, ' '];
    });
    return row(runs, linkTo, parts);
  };

  const blocks: HTMLElement[] = [];
  let folded: ViewRun[][] = [];
  const endFold = (): void => {
    const hidden = folded;
    const whole = (): HTMLElement[] => hidden.map((runs) => row(runs, linkTo, [textOf(runs)]));
    if (hidden.length > 0) blocks.push(fold(plural(hidden.length, 'unchanged paragraph'), 'fold', whole));
    folded = [];
  };
  for (const [index, runs] of paragraphs.entries()) {
    const keep = { start: isAllEdit(paragraphs[index - 1]), end: isAllEdit(paragraphs[index + 1]) };
    if (runs.every(({ kind }) => kind === 'kept') && !keep.start && !keep.end) {
      folded.push(runs);
    } else {
      endFold();
      blocks.push(paragraphElement(runs, keep));
    }
  }
  endFold();
  return { blocks, edits: [...edits.values()] };
}

/** A paragraph, with the number of its page in the margin. */
function row(runs: ViewRun[], linkTo: (spot: Spot) => string, parts: Child[]): HTMLElement {
  const current = runs.find(({ kind }) => kind !== 'deleted' && kind !== 'moved away');
  const { page, link } = current ?? (runs[0] as ViewRun);
  const label = current ? `p. ${page}` : `was p. ${page}`;
  const margin = link ? element('a', { href: linkTo(link), tabindex: '-1' }, label) : element('span', {}, label);
  const changed = runs.some(({ kind }) => kind !== 'kept');
  return element(
    'div',
    { class: changed ? 'paragraph changed' : 'paragraph' },
    margin,
    element('p', { dir: 'auto' }, ...parts),
  );
}

/** `sides`: the ends that have an edit beside them. */
function keptWords(text: string, sides: { start: boolean; end: boolean }): Child[] {
  const words = text.split(' ');
  // A paragraph's first words tell which one it is.
  const [from, to] = [sides.start ? CONTEXT : CONTEXT / 3, words.length - (sides.end ? CONTEXT : 0)];
  if (to - from < LEAST_FOLDED) return [text];
  const hidden = (): string[] => [words.slice(from, to).join(' ')];
  const middle = fold(`… ${plural(to - from, 'word')} …`, 'fold inline', hidden);
  return [words.slice(0, from).join(' '), ' ', middle, ' ', words.slice(to).join(' ')];
}

function fold(label: string, style: string, content: () => (HTMLElement | string)[]): HTMLElement {
  const made: HTMLElement = button(() => made.replaceWith(...content()), { class: style }, label);
  return made;
}

/** A label for the first run at each end of a move, which names the other end. */
function movesOf(paragraphs: ViewRun[][]): Map<ViewRun, HTMLElement> {
  const firsts = new Map<string, ViewRun>();
  for (const run of paragraphs.flat()) {
    const key = `${run.kind} ${run.move}`;
    if (run.kind.startsWith('moved') && !firsts.has(key)) firsts.set(key, run);
  }
  return new Map(
    [...firsts.values()].map((run) => {
      const isOld = run.kind === 'moved away';
      const other = firsts.get(`${isOld ? 'moved here' : 'moved away'} ${run.move}`);
      const where = other ? ` ${isOld ? 'to' : 'from'} page ${other.page}` : '';
      return [run, element('small', { class: 'move' }, `Move ${run.move}: ${isOld ? 'moved' : 'moved here'}${where}`)];
    }),
  );
}

function isAllEdit(runs: ViewRun[] | undefined): boolean {
  return runs?.every(({ kind }) => kind !== 'kept') ?? false;
}

function textOf(runs: ViewRun[]): string {
  return runs.map(({ text }) => text).join(' ');
}
