import type { Comparison } from '../../comparison.js';
import { boundsOf, roundBox } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { DocumentTextChange } from '../../model/report.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { onOneLine, readOut } from '../../text/lines.js';
import type { Pairing } from '../page-pairs.js';
import { type Profile, readMasked } from '../profiles.js';
import { bodyFinder } from './digest.js';
import { followFlow } from './flow.js';
import { hashBag } from './hashes.js';
import type { Body, Excerpt } from './stream.js';

export interface Reflow {
  /** Pages among which the same text is broken differently. */
  groups: Pair<number[]>[];
  /** None unless there are groups: page by page, they would say the same. */
  changes: DocumentTextChange[];
}

interface ListedBody extends Body {
  /** Where its words are among the page's. */
  indices: Int32Array;
}

/** What is kept of an excerpt's words. */
interface Quotation {
  text: string;
  /** Without spaces, or hyphens at the ends of lines. */
  letters: string;
  box: DocumentTextChange['box'];
}

/** Reads each stretch of changed pages as one text, to find the words that only changed page and those that changed. */
export async function findReflow(
  pairing: Pairing,
  profiles: Pair<Map<number, Profile>>,
  comparison: Comparison,
): Promise<Reflow> {
  const findBody = bodyFinder(SIDES.map((side) => [...profiles[side].values()].map(({ digest }) => digest)));
  const bodies = mapSides((side) => {
    const listed = [...profiles[side].values()].map(({ page, digest }): [number, ListedBody] => {
      const indices = Int32Array.from(findBody(digest));
      const hashes = indices.map((index) => digest.hashes[index] as number);
      return [
        page,
        { page, indices, hashes, opensLine: Uint8Array.from(indices, (at) => digest.opensLine[at] as number) },
      ];
    });
    return new Map(listed);
  });
  const unchanged = pairing.inOrder().filter((pages) => {
    const { original, candidate } = mapSides((side) => bodies[side].get(pages[side])?.hashes);
    // Pages that have the same source were not read. Text flows past a page that has none.
    return !original || !candidate || (original.length > 0 && hashBag(original) === hashBag(candidate));
  });
  const flows = pairing
    .between(unchanged, (side, page) => !pairing.hasMoved(side, page))
    .map((pages) => mapSides((side) => pages[side].flatMap((page) => bodies[side].get(page) ?? [])))
    .filter((stretch) => SIDES.some((side) => stretch[side].length > 0))
    .map((stretch) => followFlow(stretch, pairing.partners.original));
  const groups = flows.flatMap((flow) => flow.groups);
  const changes = groups.length > 0 ? flows.flatMap((flow) => flow.changes) : [];
  return { groups, changes: await spellOut(changes, bodies, comparison) };
}

/** Only hashes were kept, so the pages with changes are read again. A change that spans pages is listed page by page. */
async function spellOut(
  changes: Pair<Excerpt[]>[],
  bodies: Pair<Map<number, ListedBody>>,
  comparison: Comparison,
): Promise<DocumentTextChange[]> {
  const quotations = new Map<Excerpt | undefined, Quotation>();
  await awaitSides(async (side) => {
    const excerpts = changes.flatMap((change) => change[side]);
    const byPage = groupBy(excerpts, ({ page }) => page);
    for await (const { page, words } of readMasked(side, [...byPage.keys()], comparison)) {
      const body = Array.from(bodies[side].get(page)?.indices ?? []).flatMap((index) => words[index] ?? []);
      for (const excerpt of byPage.get(page) ?? []) {
        if (excerpt.to <= body.length) quotations.set(excerpt, quoteWords(body, excerpt));
      }
    }
  });
  return changes.flatMap((change) => {
    const letters = mapSides((side) => change[side].map((excerpt) => quotations.get(excerpt)?.letters ?? '').join(''));
    if (letters.original === letters.candidate) return [];
    return Array.from({ length: Math.max(change.original.length, change.candidate.length) }, (_, index) => {
      const quoted = mapSides((side) => quotations.get(change[side][index]));
      const pages = mapSides((side) => (quoted[side] && change[side][index]?.page) ?? null);
      const box = (quoted.candidate ?? quoted.original)?.box;
      const texts = mapSides((side) => quoted[side]?.text ?? '');
      return box ? [{ ...texts, original_page: pages.original, candidate_page: pages.candidate, box }] : [];
    }).flat();
  });
}

function quoteWords(body: Word[], { from, to }: Excerpt): Quotation {
  const words = body.slice(from, to);
  const unbroken = words.map(({ text, box }, index) => {
    const next = body[from + index + 1];
    return next && onOneLine(box, next.box) ? text : text.replace(/(?<=\p{L})-$/u, '');
  });
  return { text: readOut(words), letters: unbroken.join(''), box: roundBox(boundsOf(words.map(({ box }) => box))) };
}
