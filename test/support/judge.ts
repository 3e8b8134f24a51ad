import { comparePdfs } from 'pdf-perceptual-compare';
import { makePdf } from './pdf.js';

/** A PDF of one small page. */
export function card(content, page = {}, document = {}) {
  return makePdf([{ content, size: [240, 160], ...page }], document);
}

/** The result of the first page. Contents become cards. */
export async function judge(original, candidate, options = {}) {
  const [a, b] = [original, candidate].map((side) => (typeof side === 'string' ? card(side) : side));
  return (await comparePdfs(a, b, options)).results[0];
}

export const shifted = (content, dx, dy) => `q 1 0 0 1 ${dx} ${dy} cm ${content} Q\n`;
