// The matchers of all runners share this call. The PDF has other bytes than its snapshot, as a generated one has.
import { execFileSync } from 'node:child_process';
import { assertPdfSnapshot } from 'pdf-perceptual-compare/assert';
import { printSecondsPerCall } from './timing.mjs';

const [snapshot] = process.argv.slice(2);
const regenerated = execFileSync('qpdf', [snapshot, '--object-streams=generate', '-']);

await printSecondsPerCall(() => assertPdfSnapshot(regenerated, snapshot, { update: false }));
