import { type PDF, PDFImage, PdfDict, PdfName, PdfNumber } from '@libpdf/core';
import { unwrapPng } from '../png.js';

/** PDF's Flate filter understands PNG's row filters, so a grey or RGB image goes in without being decoded. */
export function embedPng(pdf: PDF, png: Buffer): PDFImage {
  const image = unwrapPng(png);
  if (!image) return pdf.embedPng(png);
  const { width, height, channels, data } = image;
  const entries = {
    Type: PdfName.of('XObject'),
    Subtype: PdfName.of('Image'),
    Width: PdfNumber.of(width),
    Height: PdfNumber.of(height),
    ColorSpace: PdfName.of(channels === 1 ? 'DeviceGray' : 'DeviceRGB'),
    BitsPerComponent: PdfNumber.of(8),
    Filter: PdfName.of('FlateDecode'),
    DecodeParms: PdfDict.of({
      Predictor: PdfNumber.of(15),
      Colors: PdfNumber.of(channels),
      Columns: PdfNumber.of(width),
    }),
  };
  return new PDFImage(pdf.createStream(entries, data), width, height);
}
