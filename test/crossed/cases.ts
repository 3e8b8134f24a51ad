// Every item, with each of its changes and with none, on every backdrop, written in every way.
import { seeded } from '../support/pdf.js';
import { BACKDROPS } from './backdrops.js';
import { ITEMS } from './items.js';

const WAYS = ['plain', 'rounded', 'ghostscript', 'cairo', 'qpdf'];

/**
 * The cases in a seeded order. They are dealt in rounds from groups, one for each change of each item and one for each
 * rewrite of it, so that a short sample is spread over them all.
 */
export function crossedCases(seed) {
  const random = seeded(seed);
  const cases = Object.entries(ITEMS).flatMap(([item, { changes }]) =>
    Object.keys(BACKDROPS).flatMap((backdrop) => {
      // Off the pixel grid, by another amount each time.
      const scene = { item, backdrop, place: [40 + random(), 35 + random()], seed: Math.floor(random() * 2 ** 30) };
      return WAYS.flatMap((way) => [
        ...(way === 'plain' ? [] : [{ ...scene, way, change: 'same', causes: [], group: `${item}-${way}` }]),
        ...Object.entries(changes).map(([change, values]) => ({
          ...scene,
          ...values,
          way,
          change,
          group: `${item}-${change}`,
        })),
      ]);
    }),
  );
  const dealt = new Map();
  return cases
    .map((one) => ({ ...one, name: [one.item, one.change, one.backdrop, one.way].join('-'), order: random() }))
    .sort((one, other) => one.order - other.order)
    .map((one) => ({
      ...one,
      round: dealt.set(one.group, (dealt.get(one.group) ?? 0) + 1).get(one.group),
      order: random(),
    }))
    .sort((one, other) => one.round - other.round || one.order - other.order);
}
