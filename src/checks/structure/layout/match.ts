import { flatten } from '../../../document/snapshot/item.js';
import { mapSides, type Pair } from '../../../model/sides.js';
import { type Key, link, pairAnywhere, pairInPlace, uniquePairs } from '../align.js';
import type { Node } from '../nodes.js';

const lookOf: Key<Node> = (node) => {
  const attributes = [...node.attributes].filter(([key]) => key !== 'at');
  return `${node.type} ${node.value} ${attributes.join(' ')}`;
};
const sameLine: Key<Node> = (node) => node.treeId;
const sameText: Key<Node> = (node) => node.value && `${node.type} ${node.value}`;
const sharing =
  (...keys: string[]): Key<Node> =>
  ({ type, attributes }) =>
    `${type} ${keys.map((key) => attributes.get(key))}`;

/** Gives each drawn item that is on both sides its partner, by likenesses from the surest down. */
export function matchLayout(roots: Pair<Node>): void {
  link(roots.original, roots.candidate);
  const tops = mapSides((side) => roots[side].children);
  pairAnywhere(tops, (node) => (node.type === 'page' ? node.place : node.treeId), link);
  const pages = tops.original.flatMap(({ children, partner }) =>
    partner ? { original: children, candidate: partner.children } : [],
  );
  const looks = new Map(flatten([roots.original, roots.candidate]).map((node) => [node, lookOf(node)]));
  const sameLook: Key<Node> = (node) => looks.get(node);
  const left = (): Pair<Node[]> =>
    mapSides((side) => pages.flatMap((page) => page[side]).filter((node) => !node.partner));
  // Rules and cells repeat, so in a table that grew, one may lie just where another was. Text tells which is which.
  const byUniqueText = (lists: Pair<Node[]>): void => {
    for (const pair of uniquePairs(lists, (node) => node.value && sameLook(node))) link(...pair);
  };

  for (const page of pages) byUniqueText(page);
  for (const page of pages) for (const key of [sameLine, sameLook]) pairInPlace(page, key, link);
  for (const page of pages) pairAnywhere(page, sameLine, link);
  byUniqueText(left());
  for (const page of pages) {
    for (const key of [sameText, sharing('at')]) pairInPlace(page, key, link);
    pairAnywhere(page, sameLook, link);
  }
  pairAnywhere(left(), sameLook, link);
  for (const page of pages) pairInPlace(page, sharing('font', 'size', 'fill', 'stroke'), link);
}
