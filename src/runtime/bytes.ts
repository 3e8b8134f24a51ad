import { closeSync, openSync, readSync, statSync } from 'node:fs';

const CHUNK = 2 ** 20;

/** Fills `target` from a place in a file, and returns the part that the file had bytes for. */
export function readInto(target: Buffer, path: string, position: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return target.subarray(0, readSync(descriptor, target, { position }));
  } finally {
    closeSync(descriptor);
  }
}

export function readHead(path: string, length: number): Buffer {
  return readInto(Buffer.allocUnsafe(length), path, 0);
}

export function readTail(path: string, length: number): Buffer {
  const { size } = statSync(path);
  return readInto(Buffer.allocUnsafe(Math.min(length, size)), path, Math.max(0, size - length));
}

export function sameBytes(a: string, b: string): boolean {
  const { size } = statSync(a);
  if (size !== statSync(b).size) return false;
  const [left, right] = [Buffer.allocUnsafe(Math.min(size, CHUNK)), Buffer.allocUnsafe(Math.min(size, CHUNK))];
  for (let at = 0; at < size; at += CHUNK) if (!readInto(left, a, at).equals(readInto(right, b, at))) return false;
  return true;
}
