import { accessSync, constants, createReadStream, createWriteStream, openSync, realpathSync, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { CompareError, systemCode } from '../model/errors.js';
import type { NamedSource, PdfFile } from '../model/input.js';
import { quote } from '../model/printable.js';
import type { Workspace } from '../runtime/workspace.js';

/** A descriptor of this process, which a child would not share. */
const DESCRIPTOR = /^\/(dev\/(stdin|fd\/)|proc\/self\/)/;

/** Gives a source the absolute path of a regular file: Poppler reads other names as options or URLs, and cannot seek in pipes. */
export async function locate({ name, source }: NamedSource, workspace: Workspace): Promise<PdfFile> {
  const copyOf = async (data: NodeJS.ReadableStream | Uint8Array[]): Promise<PdfFile> => {
    const path = workspace.tempPath('input.pdf');
    await pipeline(data, createWriteStream(path), { signal: workspace.signal });
    return { name, path };
  };
  if (typeof source !== 'string') return copyOf([source]);
  checkReadable(name, source);
  const stats = statSync(source);
  if (stats.isDirectory()) {
    throw new CompareError(
      'unreadable-file',
      `${quote(name)} is a folder; name a PDF file, or a folder on both sides.`,
    );
  }
  if (stats.isFile() && !DESCRIPTOR.test(source)) return { name, path: realpathSync.native(source) };
  if (stats.isFile()) return copyOf(createReadStream(source));
  if (stats.isFIFO()) {
    // A plain read of a pipe blocks a thread that no signal can free.
    return copyOf(new Socket({ fd: openSync(source, constants.O_RDONLY | constants.O_NONBLOCK), writable: false }));
  }
  throw new CompareError('unreadable-file', `${quote(name)} is a device or a socket; name a PDF file or a pipe.`);
}

function checkReadable(name: string, path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (cause) {
    const code = systemCode(cause);
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new CompareError('missing-file', `${quote(name)} does not exist; check the path.`, { cause });
    }
    const problem = code === 'EACCES' ? 'permission denied; check its owner and mode' : `${code}; check the path`;
    throw new CompareError('unreadable-file', `${quote(name)} cannot be read: ${problem}.`, { cause });
  }
}
