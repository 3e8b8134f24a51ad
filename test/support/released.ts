import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

export const RELEASED = join(ROOT, 'fixtures/release-0.1.0');

/** A report or an image of an earlier run. */
export function older(name) {
  return readFileSync(join(RELEASED, 'outputs', name));
}
