import { flatten, HEADER_SEPARATOR, quoted, textIn, textOf } from '../../document/snapshot/item.js';
import { longestInOrder } from '../../model/order.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Section, StructureChange } from '../../model/structure.js';
import { groupKeyed } from './align.js';
import { type Node, PAGED } from './nodes.js';
import type { Redline } from './redline.js';

/** A difference between two matched trees. A side that lacks the node is undefined. */
export interface Edit extends Pair<Node | undefined> {
  section: Section;
  kind: StructureChange['kind'];
  /** For `changed`: the attributes that differ. */
  keys?: string[];
  /** For `moved`: among its neighbours, to another parent but read at the same point, or only to another page. */
  move?: 'order' | 'parent' | 'page';
  /** For `changed`: some words of a Word paragraph. */
  words?: Redline;
  /** For `changed`: attributes to show in place of a side's own. */
  shown?: Partial<Pair<Map<string, string>>>;
  harm?: string;
}

/** Each difference once: what is inside an added, removed or moved node goes with it. */
export function findEdits(section: Section, roots: Pair<Node>): Edit[] {
  const all = mapSides((side) => flatten(roots[side].children));
  const moves = findMoves(all, PAGED.includes(section));
  const headers = renamedHeaders(all.original);
  const edits: Edit[] = [];
  for (const original of all.original) {
    const candidate = original.partner;
    if (!candidate) {
      if (original.parent?.partner) edits.push({ section, kind: 'removed', original, candidate });
      continue;
    }
    const move = moves.get(original) ?? (changedPage(original, candidate) ? 'page' : undefined);
    if (move) edits.push({ section, kind: 'moved', original, candidate, move });
    const keys = original.attributesId === candidate.attributesId ? [] : changedKeys(original, candidate, headers);
    if (keys.length > 0 || original.type !== candidate.type || original.value !== candidate.value) {
      edits.push({ section, kind: 'changed', original, candidate, keys });
    }
  }
  for (const candidate of all.candidate) {
    if (!candidate.partner && candidate.parent?.partner) {
      edits.push({ section, kind: 'added', original: undefined, candidate });
    }
  }
  return edits;
}

/** In a list that goes page by page, what changed its page has no place in the order of the rest. */
function findMoves(all: Pair<Node[]>, byPage: boolean): Map<Node, 'order' | 'parent'> {
  const order = new Map<Node | undefined, number>(all.candidate.map((node, index) => [node, index]));
  const inOrder = (nodes: Node[]): Set<Node> => new Set(longestInOrder(nodes, (node) => order.get(node.partner) ?? 0));
  const matched = all.original.filter(({ partner, place }) => partner && (!byPage || partner.place === place));
  const readInOrder = inOrder(matched);
  const moves = new Map<Node, 'order' | 'parent'>();
  for (const [holder, held] of groupKeyed(matched, holderOf)) {
    const stayed = new Set(held.filter((node) => holderOf(node.partner) === holder?.partner));
    const unmoved = inOrder([...stayed]);
    for (const node of held) {
      if (!unmoved.has(node)) moves.set(node, !stayed.has(node) && readInOrder.has(node) ? 'parent' : 'order');
    }
  }
  return moves;
}

/** The nearest ancestor that is on both sides, so that a new or lost wrapper moves nothing. */
function holderOf(node: Node | undefined): Node | undefined {
  let holder = node?.parent;
  while (holder && !holder.partner) holder = holder.parent;
  return holder;
}

/** A tag names a page only while it holds content of its own, so that much follows from its children. */
function changedPage(original: Node, candidate: Node): boolean {
  if (original.place === candidate.place) return false;
  return (original.place !== '' && candidate.place !== '') || original.childrenId === candidate.childrenId;
}

function changedKeys(original: Node, candidate: Node, headers: Map<string, string>): string[] {
  return [...new Set([...original.attributes.keys(), ...candidate.attributes.keys()])].filter((key) => {
    const [before, after] = [original.attributes.get(key), candidate.attributes.get(key)];
    if (before === after) return false;
    // Content that went missing is reported as itself.
    if (key === 'missing-content') return original.childrenId === candidate.childrenId;
    if (key !== 'headers' || before === undefined) return true;
    const renamed = textOf(before)
      .split(HEADER_SEPARATOR)
      .map((header) => headers.get(header) ?? header);
    return quoted(renamed.join(HEADER_SEPARATOR)) !== after;
  });
}

/** A header cell's new text is a change to that cell, and none to the cells that name it. */
function renamedHeaders(originals: Node[]): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const cell of originals) {
    if (cell.type !== '<TH>' || !cell.partner || cell.childrenId === cell.partner.childrenId) continue;
    renamed.set(textIn(flatten([cell])), textIn(flatten([cell.partner])));
  }
  return renamed;
}
