/**
 * Deep equality of plain data, but for the key `ignored` at its top. Node's own also compares prototypes and symbols,
 * which makes it ten times as slow.
 */
export function sameData(a: unknown, b: unknown, ignored?: string): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && sameItems(a, b);
  let unmatched = Object.keys(b).length;
  for (const key in a) {
    unmatched--;
    if (key !== ignored && !sameData(a[key as keyof object], b[key as keyof object])) return false;
  }
  return unmatched === 0;
}

function sameItems(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !sameData(a[at], b[at])) return false;
  return true;
}
