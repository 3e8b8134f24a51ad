import { createHash } from 'node:crypto';

/** Stands for plain data, in so many hexadecimal digits. */
export function digestOf(data: unknown, digits = 16): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, digits);
}
