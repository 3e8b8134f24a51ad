/** Spellings of one font's name, such as ArialMT for Helvetica, which rewriters exchange. */
const ALIASES: [RegExp, string][] = [
  [/^[a-z]{6}\+|(ps)?mt$|ps(?=[-,]|$)|roman|regular|new|[^a-z0-9\u0080-\uffff]/g, ''],
  [/^arial/, 'helvetica'],
  [/oblique/, 'italic'],
];

/** Equal for names of one face. */
export function familyOf(name: string): string {
  return ALIASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name.toLowerCase());
}
