import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../model/settings.js';
import { clearOlderImages } from '../run/image-folders.js';
import { placeBelow, pruneEmpty } from '../runtime/inside.js';
import { isDocumentName } from './choice.js';

type ImageFolders = Pick<Settings, 'saveFailures' | 'keepRendered'>;

/** A file's images go in a folder that has the file's name. */
export function imageFoldersOf(name: string, { saveFailures, keepRendered }: ImageFolders): ImageFolders {
  return {
    saveFailures: saveFailures && placeBelow(saveFailures, name),
    keepRendered: keepRendered && placeBelow(keepRendered, name),
  };
}

/** Removes the images of an earlier run, also of files that are gone. Those of `others` are another shard's. */
export function clearImageFolders(folders: ImageFolders, others: ReadonlySet<string>): void {
  for (const kind of ['saveFailures', 'keepRendered'] as const) {
    const root = folders[kind];
    if (root === undefined) continue;
    for (const name of foldersBelow(root, '').filter((each) => isDocumentName(each) && !others.has(each))) {
      clearOlderImages({ [kind]: join(root, name) }, []);
      pruneEmpty(root, name);
    }
  }
}

function foldersBelow(root: string, prefix: string): string[] {
  try {
    return readdirSync(join(root, prefix), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => [prefix + name, ...foldersBelow(root, `${prefix}${name}/`)]);
  } catch {
    // A folder that is not there, or is somebody else's, holds no image of an earlier run.
    return [];
  }
}
