import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

export function docsPage(name) {
  return readFileSync(join(ROOT, 'docs', name), 'utf8');
}

/** The first fenced block after a heading of a page in docs/. */
export function codeUnder(name, heading) {
  return docsPage(name)
    .split(`# ${heading}\n`)[1]
    .match(/^```\w*\n(.*?)^```/ms)[1];
}
