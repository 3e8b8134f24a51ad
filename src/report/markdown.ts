import { quote, shorten } from '../model/printable.js';
import { exitStatus } from '../model/report.js';
import { type AnyReport, isSuite } from '../model/suite.js';
import { describeChanges, describeReach, describeWhere, listedChanges } from './changes.js';
import { escapeMarkup } from './markup.js';
import { type Entry, outline } from './outline.js';
import { summaryLine } from './summary.js';
import { unjudgedLines } from './unjudged.js';

/** GitHub takes 65,536 characters in a comment; this leaves room for a few lines of the caller's own. */
const MOST_BYTES = 60_000;
const MOST_PER_SENTENCE = 1000;
const ROOM = { changes: 5, characters: 80 };
/** Items for each page or section: fewer are tried before any changed word is cut, and again before any page is left out. */
const LIMITS = [false, true].flatMap((cutsEdits) =>
  [200, 30, 8, 2].slice(cutsEdits ? 0 : 1).map((mostItems) => ({ mostItems, cutsEdits })),
);
/** The longest list of changes that takes at most half of the room is given. */
const MOST_CHANGES = [40, 20, 6];
const SIGNS = ['✅', '❌', '⚠️'] as const;

/** A summary for a pull request comment or a job summary. */
export function renderMarkdown(report: AnyReport): string {
  const names = [report.original, report.candidate].flatMap((name) => (name === null ? [] : inline(quote(cut(name)))));
  const title = `## ${SIGNS[exitStatus(report)]} ${inline(summaryLine(report))}`;
  const unjudged = unjudgedLines(report).map((line) => `**${line}**`);
  const head = `${[title, names.join(' → '), ...unjudged, ...changeList(report)].join('\n\n')}\n`;
  const room = MOST_BYTES - Buffer.byteLength(head);
  const render = (entry: Entry): string => block(entry, isSuite(report));
  let entries: Entry[] = [];
  for (const { mostItems, cutsEdits } of LIMITS) {
    entries = outline(report, mostItems, { ...ROOM, cutsEdits });
    if (cutsEdits) entries = entries.map(withShortSentences);
    const body = entries.map(render).join('');
    if (Buffer.byteLength(body) <= room) return head + body;
  }
  // The name of every file is worth more than the pages of the first few.
  const blocks = entries.filter(({ depth }) => depth === 0).map(render);
  return head + fitting(blocks, room);
}

function changeList(report: AnyReport): string[] {
  const changes = listedChanges(report);
  for (const most of changes.length > 0 ? MOST_CHANGES : []) {
    const items = describeChanges(changes, most, (change) => {
      const parts = [change.summary, describeWhere(change, report, true)].map((part) => inline(cut(part)));
      return `${code(change.id)} ${describeReach(change, report)}: ${parts.join('')}`;
    });
    const list = items.map((item) => `- ${item}`).join('\n');
    if (Buffer.byteLength(list) <= MOST_BYTES / 2) return ['### Changes, rarest first', list];
  }
  return [];
}

function fitting(blocks: string[], room: number): string {
  const ending = (left: number): string =>
    `\n_${left > 0 ? `… and ${left} more. ` : ''}Shortened to fit a comment; the HTML and JSON reports have everything._\n`;
  let used = Buffer.byteLength(ending(blocks.length));
  const kept = blocks.filter((text) => {
    used += Buffer.byteLength(text);
    return used <= room;
  });
  return kept.join('') + ending(blocks.length - kept.length);
}

function withShortSentences(entry: Entry): Entry {
  return { ...entry, title: cut(entry.title), items: entry.items.map(cut) };
}

function cut(sentence: string): string {
  return shorten(sentence, MOST_PER_SENTENCE);
}

function block({ title, items, depth }: Entry, suite: boolean): string {
  const heading = suite && depth === 0 ? `### ${inline(title)}` : `**${inline(title)}**`;
  const list = items.map((item) => `- ${withoutBlockMarker(inline(item).trim())}\n`).join('');
  return `\n${heading}\n${list && `\n${list}`}`;
}

/** At the start of an item, these would open a list or draw a rule. */
function withoutBlockMarker(text: string): string {
  return text.replace(/^(\d*)([-+.)])(?=[ -]|$)/, '$1\\$2');
}

/** Quoted text goes in a code span, where hosts make no links, mentions or emoji of it. The rest is escaped. */
function inline(sentence: string): string {
  const [first, last] = [sentence.indexOf('"'), sentence.lastIndexOf('"')];
  if (first === last) return plain(sentence);
  return plain(sentence.slice(0, first)) + code(sentence.slice(first, last + 1)) + plain(sentence.slice(last + 1));
}

/** A backslash does not stop hosts from linking a word, so such words go in code spans too. */
function plain(text: string): string {
  return text
    .split(' ')
    .map((word) =>
      /[@#$`]|:\S|www\./i.test(word) ? ` ${code(word)} ` : escapeMarkup(word).replace(/[\\*_[\]~|]/g, '\\$&'),
    )
    .join(' ')
    .replace(/ +/g, ' ');
}

function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, gap] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return `${fence}${gap}${text}${gap}${fence}`;
}
