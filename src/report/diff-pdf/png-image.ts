import { type PDF, PDFImage, PdfDict, PdfName, PdfNumber } from '@libpdf/core';

/** By PNG colour type. */
const COLOUR_SPACES: Record<number, { name: string; channels: number }> = {
  0: { name: 'DeviceGray', channels: 1 },
  2: { name: 'DeviceRGB', channels: 3 },
};

/** PDF's Flate filter understands PNG's row filters, so a grey or RGB image goes in without being decoded. */
export function embedPng(pdf: PDF, png: Buffer): PDFImage {
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const [depth, colourType, interlaced] = [png.readUInt8(24), png.readUInt8(25), png.readUInt8(28)];
  const space = COLOUR_SPACES[colourType];
  if (!space || interlaced) return pdf.embedPng(png);
  const bits = { BitsPerComponent: PdfNumber.of(depth) };
  const entries = {
    Type: PdfName.of('XObject'),
    Subtype: PdfName.of('Image'),
    Width: PdfNumber.of(width),
    Height: PdfNumber.of(height),
    ColorSpace: PdfName.of(space.name),
    ...bits,
    Filter: PdfName.of('FlateDecode'),
    DecodeParms: PdfDict.of({
      Predictor: PdfNumber.of(15),
      Colors: PdfNumber.of(space.channels),
      Columns: PdfNumber.of(width),
      ...bits,
    }),
  };
  return new PDFImage(pdf.createStream(entries, imageData(png)), width, height);
}

/** After an 8-byte signature, each chunk is a length, a type, its data and a checksum. */
function imageData(png: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 8; at + 12 <= png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}
