// LibreOffice's own setting against links covers only some of its readers, so it is not told where a link leads.
import { childrenOf, type Element } from '../xml.js';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/package/2006/relationships';
/** A scheme, a drive or a share, which no part's name has. */
const ADDRESS = /^\s*([\w+.-]+:|[/\\]{2})/;
const NOWHERE = 'about:blank';

/** A list of relationships in which only hyperlinks, which are never followed, lead out of the package. */
export function withoutOutsideTargets(list: Element): string {
  const lines = childrenOf(list, 'p:Relationship').map(({ attributes }) => {
    const { Type = '', Target = '', TargetMode } = attributes;
    const leadsOut = (TargetMode === 'External' || ADDRESS.test(Target)) && !Type.endsWith('/hyperlink');
    const kept = Object.entries({ ...attributes, ...(leadsOut && { Target: NOWHERE }) });
    return `<Relationship ${kept.map(([name, value]) => `${name}="${escaped(value)}"`).join(' ')}/>`;
  });
  return `<Relationships xmlns="${RELATIONSHIPS}">${lines.join('')}</Relationships>`;
}

/** An SVG picture may itself link to pictures. Anything else is given back as it is. */
export function withoutLinkedImages(bytes: Buffer): Buffer {
  if (!bytes.subarray(0, 4096).includes('<svg')) return bytes;
  const links = /(href\s*=\s*)(?:"(?!#|data:)[^"]*"|'(?!#|data:)[^']*')/g;
  return Buffer.from(bytes.toString('latin1').replace(links, '$1""'), 'latin1');
}

function escaped(value: string): string {
  return value.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
