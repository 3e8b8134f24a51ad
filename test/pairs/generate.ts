// Writes seeded mutants to should-fail/ and look-alikes to should-pass/, a folder for each pair.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../support/pdf.js';
import { rewrites, toPdf } from './rewrites.js';
import { drifts, scenes } from './scenes.js';

/** How the original and the candidate are written. */
const VECTOR = [
  ['plain', 'rounded'],
  ['plain', 'ghostscript'],
  ['plain', 'cairo'],
  ['plain', 'resized'],
  ['embedded', 'outlined'],
  ['outlined', 'outlined-rounded'],
  ['plain', 'mupdf'],
  ['plain', 'qpdf'],
];
const SCANS = [150, 200, 300].map((dpi) => [`scan${dpi}`, `scan${dpi}-recompressed`]);

/** Each scene gets `waysEach` of the ways of writing, in rotation. `only` picks scenes by name. */
export function generatePairs(folder, seed, waysEach, only = /./) {
  const random = seeded(seed);
  const write = rewrites(folder, random);
  const save = (verdict, name, original, candidate) => {
    const pair = join(folder, verdict, `${name}-seed${seed}`);
    mkdirSync(pair, { recursive: true });
    writeFileSync(join(pair, 'original.pdf'), original);
    writeFileSync(join(pair, 'candidate.pdf'), candidate);
  };
  let turn = seed;
  for (const { name, before, after, scans } of scenes(random).filter((scene) => only.test(scene.name))) {
    const ways = Array.from({ length: Math.min(waysEach, VECTOR.length) }, () => VECTOR[turn++ % VECTOR.length]);
    for (const [first, second] of scans ? [...ways, SCANS[Math.floor(random() * SCANS.length)]] : ways) {
      const original = write[first](before);
      save('should-pass', `${name}-${second}`, original, write[second](before));
      save('should-fail', `${name}-${second}`, original, write[second](after));
    }
  }
  for (const { name, before, after } of drifts(random)) save('should-pass', name, toPdf(before), toPdf(after));
}
