import assert from 'node:assert';
import { comparePdfs } from 'pdf-perceptual-compare';
import { printSecondsPerCall } from './timing.mjs';

const [original, candidate] = process.argv.slice(2);

await printSecondsPerCall(async () => assert((await comparePdfs(original, candidate)).level));
