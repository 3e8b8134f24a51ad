import { types } from 'node:util';
import type { Box } from './box.js';
import { parseLength } from './length.js';
import { spellPattern } from './patterns.js';

/** `[PAGES:]X,Y,W,H`, a box of a report, or a finding that has one. Without `page` it lies on every page. */
export type GivenBox = string | ((Box | { box: Box }) & { page?: number | string });

export type GivenPages = string | number | readonly (number | string)[];

/** The options that a program or a config file may give in more forms than a flag has. */
export interface OtherForms {
  tolerance?: number | string;
  pages?: GivenPages;
  candidatePages?: GivenPages;
  ignore?: readonly GivenBox[];
  only?: readonly GivenBox[];
  ignoreText?: readonly (string | RegExp)[];
}

const CONVERSIONS: Record<keyof OtherForms, (value: unknown) => unknown> = {
  tolerance: (value) => (typeof value === 'string' && !Number.isNaN(parseLength(value)) ? parseLength(value) : value),
  pages: spellPages,
  candidatePages: spellPages,
  ignore: each(spellBox),
  only: each(spellBox),
  ignoreText: each((value) => (types.isRegExp(value) ? spellPattern(value) : value)),
};

/** An option's value in the one form that settings hold. What has no known form is left for the validation to refuse. */
export function plainValue(name: string, value: unknown): unknown {
  return Object.hasOwn(CONVERSIONS, name) ? CONVERSIONS[name as keyof OtherForms](value) : value;
}

function each(convert: (value: unknown) => unknown): (values: unknown) => unknown {
  return (values) => (Array.isArray(values) ? values.map(convert) : values);
}

function spellPages(value: unknown): unknown {
  const parts = [value].flat();
  // Spelt out, -1 would read as a range.
  const isPart = (part: unknown): boolean => typeof part === 'string' || (typeof part === 'number' && part >= 0);
  return parts.length > 0 && parts.every(isPart) ? parts.join(',') : value;
}

function spellBox(value: unknown): unknown {
  const { box = value, page } = Object(value);
  const lengths = ['x', 'y', 'width', 'height'].map((key) => Object(box)[key]);
  if (!lengths.every(Number.isFinite)) return value;
  return `${page === undefined ? '' : `${page}:`}${lengths.map((length) => Number(length.toFixed(4))).join(',')}`;
}
