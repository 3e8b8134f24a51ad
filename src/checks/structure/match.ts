import { flatten, isTag } from '../../document/snapshot/item.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Section } from '../../model/structure.js';
import { groupKeyed, type Key, link, pairAnywhere, pairInPlace, uniquePairs } from './align.js';
import { EDGE_CHARACTERS, type Node, PAGED } from './nodes.js';

/** Items that are known by their name: with another name and other attributes, it is another thing. */
const NAMED = new Set([
  ...['field', 'attachment', 'layer', 'script', 'role', 'font', 'annotation', 'denied'],
  ...['style', 'setting', 'variable', 'property', 'part'],
]);

const sameTree: Key<Node> = (node) => node.treeId;
const sameName: Key<Node> = (node) => `${node.type} ${node.value}`;

/** What makes two siblings the same thing after an edit, surest first. */
const LIKENESSES: Key<Node>[] = [
  (node) => `${node.type} ${node.value} ${node.attributesId} ${node.head} ${node.tail}`,
  (node) => (node.value === undefined ? undefined : sameName(node)),
  (node) => (isTag(node.type) && node.children.length > 0 ? node.childrenId : undefined),
  (node) => (node.head ? `${node.type} ${node.head}` : undefined),
  (node) => (node.tail ? `${node.type} ${node.tail}` : undefined),
  (node) => `${node.type} ${node.attributesId}`,
  (node) => (NAMED.has(node.type) ? undefined : node.type),
];

/** The last resort for a tag whose type changed, once its text has had the chance to be found elsewhere. */
const retagged: Key<Node> = (node) => (isTag(node.type) ? `${node.attributesId} ${node.head}` : undefined);

/** Gives each node that is in both trees its partner: first by text that is unmistakable, then by its place. */
export function matchTrees(section: Section, roots: Pair<Node>): void {
  link(roots.original, roots.candidate);
  const all = mapSides((side) => flatten(roots[side].children));
  if (section === 'pages') {
    const pages = mapSides((side) => roots[side].children);
    pairAnywhere(pages, (node) => node.place, link);
  }
  const unmistakable: Key<Node> = (node) => (node.head.length === EDGE_CHARACTERS ? node.treeId : undefined);
  for (const [original, candidate] of uniquePairs(all, unmistakable)) linkTrees(original, candidate);

  const byPage = section === 'pages' || PAGED.includes(section);
  matchParents(all.original, (original, candidate) => original.type === candidate.type);
  matchChildren([roots.original, ...all.original], LIKENESSES, byPage);
  if (section === 'pages') return;

  // What is left has changed its parent or its page.
  pairAnywhere(all, (node) => (node.head || !node.parent?.parent ? node.treeId : undefined), linkTrees);
  matchParents(all.original, (original, candidate) => isTag(original.type) && isTag(candidate.type));
  pairAnywhere(all, (node) => (isTag(node.type) && node.attributes.size > 0 ? node.treeId : undefined), linkTrees);
  matchChildren([roots.original, ...all.original], [...LIKENESSES, retagged], byPage);
}

/** From the leaves up: a node goes with the one that holds most of its children's partners. */
function matchParents(originals: Node[], fits: (original: Node, candidate: Node) => boolean): void {
  for (const original of originals.toReversed()) {
    if (original.partner) continue;
    const holders = groupKeyed(original.children, (child) => child.partner?.parent);
    const [best] = [...holders].sort(([, a], [, b]) => b.length - a.length).map(([holder]) => holder);
    if (best && !best.partner && fits(original, best)) link(original, best);
  }
}

/** From the root down: the children of partners are aligned with each other. */
function matchChildren(originals: Node[], likenesses: Key<Node>[], byPage: boolean): void {
  const placed = (key: Key<Node>): Key<Node> => {
    return (node) => {
      const own = key(node);
      return own === undefined ? undefined : `${node.place} ${own}`;
    };
  };
  const within = (key: Key<Node>): Key<Node> => (byPage ? placed(key) : key);
  for (const { type, children, partner } of originals) {
    if (!partner || children.every((child) => child.partner)) continue;
    const lists = { original: children, candidate: partner.children };
    if ((type === '<TR>' || type === 'row') && hasNewFigures(lists)) pairAnywhere(lists, (cell) => cell.index, link);
    pairInPlace(lists, placed(sameTree), linkTrees);
    pairInPlace(lists, within(sameTree), linkTrees);
    pairAnywhere(lists, within(sameTree), linkTrees);
    for (const key of likenesses) pairInPlace(lists, within(key), link);
    pairAnywhere(lists, (node) => (NAMED.has(node.type) ? within(sameName)(node) : undefined), link);
  }
}

/** A row with as many cells as before, and not just the same ones. A value in another column is then chance. */
function hasNewFigures(cells: Pair<Node[]>): boolean {
  const contents = mapSides((side) => cells[side].map(sameTree).sort().join());
  return cells.original.length === cells.candidate.length && contents.original !== contents.candidate;
}

/** For equal subtrees. A node that has a partner keeps it. */
function linkTrees(original: Node, candidate: Node): void {
  if (original.partner || candidate.partner) return;
  link(original, candidate);
  original.children.forEach((child, index) => {
    const twin = candidate.children[index];
    if (twin) linkTrees(child, twin);
  });
}
