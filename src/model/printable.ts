/** Control characters, line separators, direction overrides and broken surrogates: they act instead of showing. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out the characters of outside text that a terminal or an XML parser would act on. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function quote(text: string): string {
  return `"${printable(text)}"`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function shorten(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters).replace(/\p{Cs}$/u, '')}…` : text;
}
