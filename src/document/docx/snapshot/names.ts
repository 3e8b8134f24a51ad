import { word } from '../../snapshot/item.js';
import { localName } from '../xml.js';

/** Plain words for the standard's names. Any other name is spelled with hyphens: `keepNext` as `keep-next`. */
const NAMES = new Map(
  `b=bold bCs=bold-complex i=italic iCs=italic-complex u=underline sz=size szCs=size-complex rFonts=font cs=complex
  vanish=hidden dstrike=double-strike vertAlign=vertical-align vAlign=vertical-align lang=language shd=shading
  bdr=border pBdr=border tblBorders=border tcBorders=border pgBorders=page-border jc=align lvlJc=align ind=indent
  tblInd=indent outlineLvl=outline-level pStyle=style rStyle=style tblStyle=style framePr=frame numPr=list ilvl=level
  tblW=width tcW=width tblCellMar=cell-margin tcMar=margin tblCellSpacing=cell-spacing tblLayout=layout tblLook=look
  tblCaption=title tblDescription=alt tblpPr=float tblHeader=header trHeight=height gridSpan=columns vMerge=merge-rows
  hMerge=merge-columns cnfStyle=conditions pgSz=page pgMar=margin pgNumType=page-numbers titlePg=title-page
  cols=columns col=column num=count lnNumType=line-numbers docGrid=grid orient=orientation w=width h=height
  numFmt=format fmt=format lvlText=text suff=suffix footnotePr=footnotes endnotePr=endnotes ins=inserted del=deleted
  rPrChange=was pPrChange=was tblPrChange=was trPrChange=was tcPrChange=was sectPrChange=was tblPrExChange=was
  showingPlcHdr=shows-placeholder ffData=form fldLock=locked descr=alt tgtFrame=frame
  rPr= pPr= tblPr= trPr= tcPr= sectPr= sdtPr= tblPrEx=table sdtEndPr=end`
    .split(/\s+/)
    .map((pair) => pair.split('=') as [string, string]),
);

const TWIP = 20;
const EMU = 12_700;

/** How many of a property's units make a point. */
const UNITS: [RegExp, number][] = [
  [/(^|-)(size|size-complex|kern|position)$/, 2],
  [/(^|-)(spacing(-before|-after)?|indent-(left|right|start|end|hanging|first-line)|default-tab-stop|height)$/, TWIP],
  [/(page-width|margin-[a-z]+|columns-space|column-(width|space)|tab-pos|frame-(width|x|y))$/, TWIP],
  [/^(dist-[tblr]|.*pos-offset|effect-extent-[tblr])$/, EMU],
];
const POINTS_IN = new Map(Object.entries({ pt: 1, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12, pi: 12 }));

/** Properties that hold what a person wrote, and so what `--ignore-text` may hide. */
const TEXT =
  /(^|-)(alt|title|alias|tag|author|tooltip|url|display-text|value|full-date|form-name|list-entry)$|(status|help|placeholder)-text$|input-default$/;
/** Properties whose 0 and 1 are numbers, not off and on. */
const NUMBER =
  /(level|start|restart|columns|before|after|size|priority|result|default|text|width|spacing|id|every|mode)$/;
const SWITCHES = new Map(Object.entries({ true: '1', on: '1', false: '0', off: '0' }));

const keys = new Map<string, string>();

export function keyOf(name: string): string {
  let key = keys.get(name);
  if (key === undefined) {
    const local = localName(name);
    key = name.startsWith('{') ? word(name) : (NAMES.get(local) ?? hyphenate(local));
    keys.set(name, key);
  }
  return key;
}

export function hyphenate(name: string): string {
  return word(name.replace(/(?<=[a-z\d])[A-Z]/g, '-$&').toLowerCase());
}

export function isText(key: string): boolean {
  return TEXT.test(key);
}

/** One spelling for each value. `isMain` is for an element's `val`, where on and off read as true and false. */
export function plainValue(key: string, value: string, isMain: boolean): string {
  const perPoint = UNITS.find(([pattern]) => pattern.test(key))?.[1];
  if (perPoint) return points(value, perPoint);
  if (/^[\da-f]{6}$/i.test(value) && /color|fill/.test(key)) return value.toUpperCase();
  const plain = SWITCHES.get(value) ?? value;
  return isMain && /^[01]$/.test(plain) && !NUMBER.test(key) ? String(plain === '1') : bare(plain);
}

export function points(value: string, perPoint = TWIP): string {
  const [, amount, unit] = /^(-?[\d.]+)([a-z]{2})?$/.exec(value) ?? [];
  const length = Number(amount) * (unit ? (POINTS_IN.get(unit) ?? Number.NaN) : 1 / perPoint);
  return Number.isNaN(length) ? bare(value) : `${Number(length.toFixed(4))}pt`;
}

export function emuPoints(value: string | undefined): string | undefined {
  return value && points(value, EMU);
}

/** A name that `--ignore-text` must not hide, such as a font's: `Times_New_Roman`. */
export function bare(name: string): string {
  return word(name).replaceAll('_', '#5f').replaceAll('#20', '_');
}

export function isOn(value: string | undefined): boolean {
  return value !== undefined && (SWITCHES.get(value) ?? value) === '1';
}
