import { globMatcher } from '../config/globs.js';
import { isWordName } from '../document/kind.js';
import { CompareError } from '../model/errors.js';
import type { OptionValues } from '../model/options.js';
import { quote } from '../model/printable.js';

export type ChoiceValues = Pick<OptionValues, 'include' | 'exclude'>;

/** Which files a command over many takes. Names are paths with forward slashes. */
export interface Choice {
  takes(name: string): boolean;
  /** Whether all below a folder is excluded, so that it need not be read. */
  skips(folder: string): boolean;
  /** The choice for a baseline or a manifest of these files. A Word file among them needs no `--include`. */
  given(listed: readonly { name: string }[]): Choice;
  /** For messages, as in "There is no …". */
  noun: string;
}

/** Such as `*.ai`, but not `invoices/*`, which is not meant to take the notes that lie among them. */
const NAMES_A_KIND = /^(?!!).*\.[^/*]+$/s;

/** Word keeps one beside each file that is open. */
const WORD_LOCK = /(^|\/)~\$[^/]*$/;

export function chooseFiles({ include = [], exclude = [] }: ChoiceValues = {}): Choice {
  const included = include.length > 0 ? matcher(include, '--include') : () => true;
  const excluded = matcher(exclude, '--exclude');
  const kinds = include.filter((glob) => NAMES_A_KIND.test(glob));
  const isNamedKind = kinds.length > 0 ? globMatcher(kinds) : () => false;
  const takesWord = include.some((glob) => !glob.startsWith('!'));
  const isOtherKind = (name: string): boolean =>
    (isNamedKind(name) || (takesWord && isDocumentName(name))) && !WORD_LOCK.test(name);
  const hasExceptions = exclude.some((glob) => glob.startsWith('!'));
  const terms = [include.length > 0 && '--include takes', exclude.length > 0 && '--exclude leaves'].filter(Boolean);
  const choice: Choice = {
    takes: (name) => (isPdfName(name) || isOtherKind(name)) && included(name) && !excluded(name),
    skips: (folder) => !hasExceptions && excluded(folder),
    given: (listed) =>
      include.length === 0 && listed.some(({ name }) => isWordName(name))
        ? chooseFiles({ include: ['*'], exclude })
        : choice,
    noun: terms.length > 0 ? `file that ${terms.join(' and ')}` : 'PDF',
  };
  return choice;
}

export function isPdfName(name: string): boolean {
  return /\.pdf$/i.test(name);
}

/** The kinds that a baseline or a manifest may name, and so have written. */
export function isDocumentName(name: string): boolean {
  return isPdfName(name) || /\.do[ct][xm]$/i.test(name);
}

/** A glob that matches a folder matches all below it. */
function matcher(globs: readonly string[], flag: string): (name: string) => boolean {
  if (globs.length === 0) return () => false;
  return globMatcher(
    globs.flatMap((given) => {
      const glob = given.replace(/\/+$/, '');
      if (/^!?[^!/]/.test(glob)) return [glob, `${glob}/**`];
      const message = `${flag} must be a glob for the end of a path, such as "drafts/*.pdf", not ${quote(given)}.`;
      throw new CompareError('bad-option', message);
    }),
  );
}
