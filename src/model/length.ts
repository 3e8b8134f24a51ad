import { POINTS_PER_INCH } from './box.js';

/** A number of points, or a number and its unit. */
export const LENGTH = /^(-?(?:\d+\.?\d*|\.\d+))\s*(pt|mm|cm|in)?$/;

const POINTS_PER_UNIT: Record<string, number> = {
  pt: 1,
  mm: POINTS_PER_INCH / 25.4,
  cm: POINTS_PER_INCH / 2.54,
  in: POINTS_PER_INCH,
};

/** In points; NaN if the text is no length. Rounded, so that 25.4mm is not more than an inch. */
export function parseLength(text: string): number {
  const [, amount, unit = 'pt'] = LENGTH.exec(text.trim().toLowerCase()) ?? [];
  return Math.round(Number(amount) * (POINTS_PER_UNIT[unit] as number) * 1e6) / 1e6;
}
