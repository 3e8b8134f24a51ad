import { mapSides, otherSide, type Pair, SIDES, type Side } from '../model/sides.js';

/** Which page has which partner so far. */
export class Pairing {
  readonly partners = mapSides(() => new Map<number, number>());
  /** The original's pages that are out of order. */
  readonly moved = new Set<number>();

  constructor(readonly counts: Pair<number>) {}

  link(pages: Pair<number>): void {
    for (const side of SIDES) this.unlink(side, pages[side]);
    this.partners.original.set(pages.original, pages.candidate);
    this.partners.candidate.set(pages.candidate, pages.original);
  }

  unlink(side: Side, page: number): void {
    const partner = this.partners[side].get(page);
    this.partners[side].delete(page);
    this.partners[otherSide(side)].delete(partner ?? 0);
  }

  isFree(side: Side, page: number): boolean {
    return !this.partners[side].has(page);
  }

  hasMoved(side: Side, page: number): boolean {
    return this.moved.has(side === 'original' ? page : (this.partners.candidate.get(page) ?? 0));
  }

  free(side: Side): number[] {
    return this.pages(side).filter((page) => this.isFree(side, page));
  }

  pages(side: Side): number[] {
    return Array.from({ length: this.counts[side] }, (_, index) => index + 1);
  }

  /** In the original's order. */
  links(): Pair<number>[] {
    return [...this.partners.original]
      .map(([original, candidate]) => ({ original, candidate }))
      .sort((a, b) => a.original - b.original);
  }

  /** The pages that `wanted` picks between each two of the `posts`, which are in order on both sides. */
  between(posts: Pair<number>[], wanted: (side: Side, page: number) => boolean): Pair<number[]>[] {
    return [...posts, mapSides((side) => this.counts[side] + 1)].map((end, index) =>
      mapSides((side) => {
        const first = (posts[index - 1]?.[side] ?? 0) + 1;
        return Array.from({ length: end[side] - first }, (_, step) => first + step).filter((page) =>
          wanted(side, page),
        );
      }),
    );
  }

  inOrder(): Pair<number>[] {
    return this.links().filter(({ original }) => !this.moved.has(original));
  }
}
