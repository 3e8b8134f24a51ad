/** Where each table of a TrueType or OpenType font claims to lie. Empty for data of another kind. */
export function tableDirectory(data: Buffer): { tag: string; start: number; end: number }[] {
  if (data.length < 12 || !['\0\x01\0\0', 'true', 'OTTO'].includes(data.toString('latin1', 0, 4))) return [];
  const count = Math.min(data.readUInt16BE(4), (data.length - 12) >> 4);
  return Array.from({ length: count }, (_, index) => {
    const at = 12 + 16 * index;
    const start = data.readUInt32BE(at + 8);
    return { tag: data.toString('latin1', at, at + 4), start, end: start + data.readUInt32BE(at + 12) };
  });
}
