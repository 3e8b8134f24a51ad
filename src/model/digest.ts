import { createHash } from 'node:crypto';

/** In hexadecimal digits. */
export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Stands for plain data, in so many hexadecimal digits. */
export function digestOf(data: unknown, digits = 16): string {
  return sha256(JSON.stringify(data)).slice(0, digits);
}
