import { addAttributes, type Item, item, quoted } from '../../snapshot/item.js';
import type { Flow } from './flow.js';
import { type Properties, withProperties } from './properties.js';

interface Field {
  entry: Item;
  code: string;
  deletedCode: string;
  format: Properties;
  isInCode: boolean;
  /** The field whose code this one is part of. */
  host: Field | undefined;
}

/** A field is a begin, a code, a separator, a result and an end, each in any number of runs. Fields nest. */
export class Fields {
  private readonly open: Field[] = [];

  constructor(private readonly flow: Flow) {}

  /** The field whose code is being read, if any. */
  private get coding(): Field | undefined {
    const last = this.open.at(-1);
    return last?.host ?? (last?.isInCode ? last : undefined);
  }

  begin(properties: Properties, format: Properties): void {
    const host = this.coding;
    const entry = withProperties(host?.entry ?? item('field', undefined, { code: '""' }), properties);
    if (host) host.code += '{';
    else this.flow.open(entry, entry);
    this.open.push({ entry, code: '', deletedCode: '', format, isInCode: true, host });
  }

  /** Says whether the text was part of a code. */
  addCode(text: string, isDeleted = false): boolean {
    const field = this.coding;
    if (field) field[isDeleted ? 'deletedCode' : 'code'] += text;
    return field !== undefined;
  }

  separate(): void {
    const field = this.open.at(-1);
    if (field?.host) field.host.code += '|';
    else if (field) field.isInCode = false;
  }

  end(): void {
    const field = this.open.pop();
    if (!field) this.flow.place(item('field-end'));
    else if (field.host) field.host.code += '}';
    // Without a stored result, the field's own formatting is that of the result to come.
    else if (this.flow.close(print(field))) withProperties(field.entry, field.format);
  }

  /** For the fields that never end. */
  finish(): void {
    for (const field of this.open) if (!field.host) print(field);
  }
}

function print({ entry, code, deletedCode }: Field): Item {
  const tidy = (text: string): string => quoted(text.replace(/("[^"]*")|\s+/g, (_, kept = ' ') => kept).trim());
  return addAttributes(entry, { code: tidy(code), 'deleted-code': deletedCode !== '' && tidy(deletedCode) });
}
