import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffStreams } from '../../src/text/diff/stream-diff.js';
import { seeded } from '../support/pdf.js';

test('what is kept is equal on both sides, and in order', () => {
  const words = fc.int32Array({ min: 0, max: 3, maxLength: 200, size: 'max' });
  const property = fc.property(words, words, (original, candidate) => {
    let end = { original: 0, candidate: 0 };
    for (const run of diffStreams({ original, candidate })) {
      expect(run.original >= end.original && run.candidate >= end.candidate).toBe(true);
      end = { original: run.original + run.count, candidate: run.candidate + run.count };
      expect(original.slice(run.original, end.original)).toEqual(candidate.slice(run.candidate, end.candidate));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a thousand words removed here and there from 300,000 cost no others', () => {
  const random = seeded(1);
  const original = new Int32Array(300_000).map(() => random() * 500);
  const candidate = original.filter((_, index) => index % 300 !== 7);
  expect(diffStreams({ original, candidate }).reduce((sum, { count }) => sum + count, 0)).toBe(candidate.length);
});
