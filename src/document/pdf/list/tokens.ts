import { createHash } from 'node:crypto';
import { ContentLexer } from '../content/lexer.js';
import { asBuffer } from '../objects/objects.js';

/** Equal for content that differs only in its spaces, its comments and the spelling of its strings and names. */
export function digestOfTokens(content: Buffer[]): string {
  const [lexer, hash] = [new ContentLexer(content), createHash('sha256')];
  for (let kind = lexer.next(); kind !== 'end'; kind = lexer.next()) {
    if (kind === 'string') hash.update(`(${asBuffer(lexer.string()).toString('hex')} `);
    else if (kind === 'name') hash.update(`/${JSON.stringify(lexer.name())} `);
    else if (kind === 'image') {
      const entries = lexer.data.toString('latin1', lexer.start, lexer.imageStart);
      hash.update(entries.replace(/\s+/g, ' ')).update(lexer.data.subarray(lexer.imageStart, lexer.end));
    } else hash.update(`${lexer.text()} `);
  }
  return hash.digest('base64');
}
