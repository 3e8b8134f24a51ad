// The keys of each kind of object that a snapshot records, after the PDF Association's Arlington PDF model.
// A slash leads into a dictionary. A key that must have a value of some type has one after `=`.
const each = (holder, keys) => keys.replace(/\S+/g, `${holder}/$&`);
const FILE = '@file';
const LINK = '<</S/URI/URI(x)>>';
const EVENT = `<</D${LINK}>>`;
const BOX = '[0%1%50%60]';

/** Each is `[the fixture's object, its keys]`. `%` stands for a space. */
export const MODEL = {
  Catalog: [
    'catalog',
    `Type Version=/2.0 Extensions Pages PageLabels Dests=<</lost[@page1/Fit]>> ViewerPreferences PageLayout PageMode
    Outlines Threads OpenAction AA URI AcroForm Metadata StructTreeRoot Lang SpiderInfo OutputIntents PieceInfo
    OCProperties Perms=<</UR3@signature/DocMDP<<>>>> Legal Requirements Collection NeedsRendering DSS AF=<</F(x)>> DPartRoot
    ${each('MarkInfo', 'Marked UserProperties Suspects=true')}
    ${each('Names', 'Dests AP JavaScript Pages Templates IDS URLS EmbeddedFiles AlternatePresentations Renditions XFAResources')}`,
  ],
  'Output intent': [
    'intent',
    `Type S OutputCondition OutputConditionIdentifier RegistryName Info DestOutputProfile DestOutputProfileRef MixingHints
    SpectralData`,
  ],
  Layer: [
    'draft',
    `Type Name Intent ${each('Usage', 'CreatorInfo Language Zoom User PageElement Print/Subtype')}
    Usage/View/ViewState Usage/Print/PrintState Usage/Export/ExportState`,
  ],
  'Layer properties': [
    'layers',
    `OCGs Configs=[<</OFF[@layer]>>] ${each('D', 'Name Creator Intent AS Order ListMode RBGroups ON')}
    D/BaseState=/ON D/Locked=[@layer] D/OFF=[@layer]`,
  ],
  Page: [
    'page2',
    `Type Parent LastModified Resources=<<>> MediaBox=${BOX} CropBox=${BOX} BleedBox=${BOX} TrimBox=${BOX} ArtBox=${BOX}
    BoxColorInfo Contents Rotate=90 Group Thumb B Dur Trans Annots AA=${EVENT} Metadata PieceInfo StructParents ID PZ
    SeparationInfo Tabs TemplateInstantiated PresSteps UserUnit VP AF=${FILE} OutputIntents DPart Hid`,
  ],
  Bookmark: ['mark1', `Title Parent Prev Next First Last Count=-1 Dest A SE C F`],
  File: ['file', 'Type FS F UF DOS Mac Unix ID V EF RF Desc CI Thumb AFRelationship EP'],
  'Embedded file': ['csv', 'Type Subtype Params DL'],
  'Tag tree': [
    'tree',
    `Type K IDTree ParentTree ParentTreeNextKey RoleMap ClassMap Namespaces=<</RoleMapNS<</A/P>>>> PronunciationLexicon
    AF=${FILE}`,
  ],
  Tag: [
    'pears',
    `Type S P ID Ref Pg=@page3 K C=/Rowwise R T Lang Alt E ActualText AF=${FILE} NS/NS NS/Schema PhoneticAlphabet Phoneme`,
  ],
  'Tag attributes': [
    'attributes',
    `O NS Placement WritingMode BackgroundColor BorderColor BorderStyle BorderThickness Padding Color SpaceBefore SpaceAfter
    StartIndent EndIndent TextIndent TextAlign BBox Width Height BlockAlign InlineAlign TBorderStyle TPadding BaselineShift
    LineHeight TextPosition TextDecorationColor TextDecorationThickness TextDecorationType RubyAlign RubyPosition
    GlyphOrientationVertical ColumnCount ColumnGap ColumnWidths ListNumbering ContinuedList ContinuedFrom Role Checked
    checked Desc RowSpan ColSpan Headers Scope Summary Short P Type Subtype Contents NoteType role aria-label`,
  ],
  Annotation: [
    'note',
    `Type Subtype Rect Contents P NM M F=4 AP AS Border C StructParent OC AF=${FILE} ca CA BM Lang T Popup RC CreationDate IRT
    Subj RT IT ExData Open Name State StateModel A AA=${EVENT} Dest H PA QuadPoints BS DA Q DS CL BE RD LE L IC LL LLE Cap LLO
    CP CO Measure Vertices InkList Path Sy FS Sound Movie MK MN FixedPrint RO OverlayText Repeat 3DD 3DV 3DA 3DI 3DB 3DU GEO
    RichMediaContent RichMediaSettings LastModified Version AnnotStates FontFauxing`,
  ],
  Form: ['form', 'Fields NeedAppearances=true SigFlags CO DR DA Q XFA=@script'],
  Field: [
    'organic',
    `FT Parent=<</T(top)>> Kids=[<</T(part)>>] T TU TM Ff=1 V DV AA=${EVENT} DA Q DS RV MaxLen Opt TI I Lock SV`,
  ],
  Widget: [
    'tick',
    `Type Subtype Rect Contents P NM M F=4 AP AS Border C StructParent OC AF=${FILE} ca CA BM Lang H A AA=${EVENT} BS Parent
    ${each('MK', 'R BC BG CA RC AC I RI IX IF TP')}`,
  ],
  Signature: [
    'signature',
    `Type Filter SubFilter Contents Cert ByteRange Reference Changes Name M Location Reason ContactInfo R V Prop_Build
    Prop_AuthTime Prop_AuthType`,
  ],
  Action: [
    'action',
    `Type S Next D SD F NewWindow T Dp ${each('Win', 'F D O P')} B URI IsMap Sound Volume Synchronous Repeat
    Mix Annotation Operation H N Fields Flags CharSet State PreserveRB R AN OP JS Trans TA V TI CMD`,
  ],
};

/** Edits of the fixture that give each of these an object of its own, and a use. */
export const PARTS = [
  ['intent', '<< /S /GTS_PDFA1 >>'],
  ['catalog', '/OutputIntents [', '/OutputIntents [@intent '],
  ['layers', '<< /OCGs [@layer @draft] /D << /BaseState /OFF /ON [@layer] >> >>'],
  ['catalog', '<< /OCGs [@layer @draft] /D << /OFF [@draft] >> >>', '@layers'],
  ['attributes', '<< /O /Table >>'],
  ['pears', '/Pg', '/A @attributes /Pg'],
  ['form', '<< /Fields [@grower @variety @organic @signed] >>'],
  ['catalog', '<< /Fields [@grower @variety @organic @signed] /CO [@grower] >>', '@form'],
  ['signature', '/M (D:20241002)', ''],
  ['mark2', '[@page3 /FitH 700]', '/lost'],
  ['action', '<< /S /GoToE >>'],
  ['jump', '/Dest [@page3 /Fit]', '/A @action'],
];
