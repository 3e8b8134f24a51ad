import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { printable, quote } from '../../model/printable.js';
import { Budget } from './limits.js';
import { childrenOf, type Element, parseXml } from './xml.js';
import { isXmlName, type Packed, unzip } from './zip.js';

/** A Word file that is ready to be read. */
export interface DocxFile {
  name: string;
  /** Absolute, and of a regular file. */
  path: string;
}

export interface Relationship {
  /** The last word of its type, such as `image`. */
  type: string;
  /** A part's name; if `isExternal`, an address, which is only ever printed. */
  target: string;
  isExternal: boolean;
}

/** A part is missing or damaged. The message names it. */
export class PartError extends Error {}

export const CONTENT_TYPES = '[Content_Types].xml';

const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ZIP = Buffer.from('PK\x03\x04');
const MAX_PACKAGE_DEPTH = 4;

/** Refuses, each with its own message, what is encrypted, a legacy .doc, no Word file, or past a limit. */
export async function openPackage(file: DocxFile): Promise<Package> {
  await refuseAllButZip(file);
  try {
    const opened = await Package.open(file.path, new Budget(file.name));
    if (opened.isWord()) return opened;
  } catch (cause) {
    throw damaged(file, cause);
  }
  throw new CompareError('not-a-pdf', `${quote(file.name)} is a zip file, but no Word document. Save it as .docx.`);
}

export function damaged(file: DocxFile, cause: unknown): CompareError {
  if (cause instanceof CompareError) return cause;
  const reason = printable((cause as Error).message.replace(/^End of central directory.*/s, 'it is cut short'));
  const message = `Cannot read the Word file ${quote(file.name)}: ${reason}. Write or fetch it again.`;
  return new CompareError('damaged-file', message, { cause });
}

/** The parts of a zip, and how they refer to each other. Nothing outside it can be reached through it. */
export class Package {
  /** Parts that are packages themselves, such as a chart's workbook. */
  readonly inner = new Map<Packed, Package>();
  private readonly trees = new Map<Packed, Element | PartError>();
  private types: Map<string, string> | undefined;
  private readonly related = new Map<string, Map<string, Relationship>>();

  private constructor(
    readonly parts: Map<string, Packed>,
    private readonly budget: Budget,
  ) {}

  static async open(source: string | Buffer, budget: Budget, depth = 0): Promise<Package> {
    const opened = new Package(await unzip(source, budget), budget);
    for (const part of opened.parts.values()) {
      if (depth === MAX_PACKAGE_DEPTH || !part.bytes.subarray(0, ZIP.length).equals(ZIP)) continue;
      try {
        opened.inner.set(part, await Package.open(part.bytes, budget, depth + 1));
      } catch (error) {
        // What only starts like a zip is still known by its bytes.
        if (error instanceof CompareError) throw error;
      }
    }
    return opened;
  }

  /** The name of the part that holds the body. */
  get main(): string {
    return this.targetOf('', 'officeDocument') ?? '';
  }

  isWord(): boolean {
    return this.main !== '' && /wordprocessingml|ms-word|^(application\/xml)?$/.test(this.contentType(this.main));
  }

  find(name: string): Packed | undefined {
    return this.parts.get(name.toLowerCase()) ?? this.parts.get(unescaped(name).toLowerCase());
  }

  part(name: string): Packed {
    const part = this.find(name);
    if (!part) throw new PartError(`${name} is missing`);
    if (part.fault) throw new PartError(`${name} cannot be unpacked: ${part.fault}`);
    return part;
  }

  xml(name: string): Element {
    const part = this.part(name);
    const tree = this.trees.get(part) ?? this.parse(part);
    this.trees.set(part, tree);
    if (tree instanceof PartError) throw tree;
    return tree;
  }

  /** By ID. The package's own are those of the name "". */
  relationships(name: string): Map<string, Relationship> {
    const known = this.related.get(name);
    if (known) return known;
    const folder = posix.dirname(name);
    const list = posix.join(folder, '_rels', `${posix.basename(name)}.rels`);
    const found = new Map<string, Relationship>();
    for (const { attributes } of this.find(list) ? childrenOf(this.xml(list), 'p:Relationship') : []) {
      const { Id = '', Type = '', Target = '', TargetMode } = attributes;
      const isExternal = TargetMode === 'External' || Target.startsWith('#');
      const target = isExternal ? Target : posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1);
      found.set(Id, { type: posix.basename(Type), target, isExternal });
    }
    this.related.set(name, found);
    return found;
  }

  targetOf(name: string, type: string): string | undefined {
    return [...this.relationships(name).values()].find((found) => found.type === type && !found.isExternal)?.target;
  }

  contentType(name: string): string {
    this.types ??= new Map(
      this.xml(CONTENT_TYPES).children.map(({ attributes: { PartName, Extension, ContentType = '' } }) => [
        unescaped(PartName ?? `.${Extension}`).toLowerCase(),
        ContentType,
      ]),
    );
    const path = unescaped(`/${name}`).toLowerCase();
    return this.types.get(path) ?? this.types.get(path.slice(path.lastIndexOf('.'))) ?? '';
  }

  private parse({ name, bytes }: Packed): Element | PartError {
    if (!isXmlName(name)) this.budget.spend('MiB of XML', bytes.length / 2 ** 20);
    let tags = 0;
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0x3c) tags++;
    this.budget.spend('XML tags', tags);
    try {
      return parseXml(bytes);
    } catch (error) {
      return new PartError(`${name} is not valid XML: ${(error as Error).message.replace(/\.$/, '')}`);
    }
  }
}

/** Word keeps both encrypted documents and those of before 2007 in a compound file. */
async function refuseAllButZip({ name, path }: DocxFile): Promise<void> {
  const mark = Buffer.from('EncryptedPackage', 'utf16le');
  let isFirst = true;
  // Names lie within the file's sectors, so none is cut by the end of a chunk.
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    if (isFirst && chunk.toString('latin1', 0, 2) === 'PK') return;
    if (isFirst && !chunk.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
      const start = chunk.toString('latin1', 0, 32);
      const mend = start.startsWith('version https://git-lfs') ? 'Run "git lfs pull".' : 'Save it as .docx.';
      throw new CompareError('not-a-pdf', `${quote(name)} is not a Word file: it starts with ${quote(start)}. ${mend}`);
    }
    isFirst = false;
    if (!chunk.includes(mark)) continue;
    const mend = 'Save a copy without the password in Word; --password opens PDFs only.';
    throw new CompareError('password-required', `${quote(name)} is an encrypted Office file. ${mend}`);
  }
  if (isFirst) throw new CompareError('empty-file', `${quote(name)} is empty. Write or fetch it again.`);
  const mend = 'Save it as .docx, for example with soffice --convert-to docx.';
  throw new CompareError('not-a-pdf', `${quote(name)} is in a legacy Office format, such as .doc. ${mend}`);
}

function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
