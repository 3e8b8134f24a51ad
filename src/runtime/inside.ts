import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { CompareError } from '../model/errors.js';
import { quote } from '../model/printable.js';
import { followLinks } from './safe-write.js';

/** Whether `path` is `folder` or lies below it, under any name. Neither need exist. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(realPlace(folder), realPlace(path));
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** The path of `name` below `folder`, to write or delete. A link on the way could lead anywhere, and is refused. */
export function placeBelow(folder: string, name: string): string {
  let path = folder;
  for (const part of name.split('/')) {
    path = join(path, part);
    if (isLink(path)) {
      const message = `Cannot write ${quote(join(folder, name))}: ${quote(path)} is a symbolic link; remove the link.`;
      throw new CompareError('unwritable-output', message);
    }
  }
  return path;
}

/** Removes the folder `name` below `folder` if it is empty, and so on upwards. */
export function pruneEmpty(folder: string, name: string): void {
  for (let rest = name; rest !== '.'; rest = dirname(rest)) {
    const path = join(folder, rest);
    if (!existsSync(path)) continue;
    if (!lstatSync(path).isDirectory() || readdirSync(path).length > 0) return;
    rmdirSync(path);
  }
}

function realPlace(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const target = isLink(path) ? followLinks(path) : path;
  return join(realPlace(dirname(target)), basename(target));
}

function isLink(path: string): boolean {
  return existsSync(join(dirname(path), '/')) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}
