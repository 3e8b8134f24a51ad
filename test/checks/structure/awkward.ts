import { add, OBJECTS, taggedPdf } from './fixture.js';

const hex = (text, encoding) => `<${Buffer.from(text, encoding).toString('hex')}>`;

/** The tagged fixture with each thing that version 1 of the format misread. */
export function awkwardPdf(...edits) {
  const pdf = taggedPdf(
    ['info', '(Harvest report)', hex('\ufeffОтчёт', 'utf16le')],
    ['info', '(Orchard office)', '<feff001b656e5553001b004100640061>'],
    ['xmp', ['', Buffer.from(`\ufeff${OBJECTS.xmp[1]}`, 'utf16le').toString('latin1')]],
    ['link', '(https://example.org/guide)', hex('https://example.org/Straße')],
    ['note', '(Check the date)', '<419fad01>'],
    ['tick', '/AS /Yes', '/AS /J#e4'],
    ['grower', '/V (Ada)', '/V null /Parent << /V (Inherited) >>'],
    add('variety', '/TU @freed'),
    ['content3', '(A stray remark) Tj', '[(A stray) 0 Tc -300 (aside)] TJ'],
    ['content1', '(Guten Appetit) Tj', '[(Guten) - (Tag)] TJ'],
    ['stamp', '/StructParents', '/Resources << >> /StructParents'],
    ...edits,
    ['freed', 'null'],
  );
  return Buffer.from(pdf.toString('latin1').replace(/n \ntrailer/, 'f \ntrailer'), 'latin1');
}
