import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file of the installed package. Sources (src/runtime) and bundles (dist/lib) both lie two folders deep. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function toolVersion(): string {
  return (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}
