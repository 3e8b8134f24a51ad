import { type Item, item } from '../../snapshot/item.js';
import type { Holder } from '../objects/objects.js';
import { printWhole } from './nested.js';
import type { Source } from './source.js';

/**
 * The keys that are recorded as they stand, each as `attribute=Key`. A slash leads into a dictionary, and a default
 * follows a colon. docs/structure-keys.md lists the keys that are left out, and why.
 */
const DETAILS = {
  catalog: `articles=Threads legal=Legal requirements=Requirements portfolio=Collection parts=DPartRoot validation-data=DSS
    needs-rendering=NeedsRendering:false user-properties=MarkInfo/UserProperties:false named-pages=Names/Pages
    templates=Names/Templates slide-shows=Names/AlternatePresentations renditions=Names/Renditions
    xfa-resources=Names/XFAResources pronunciation=StructTreeRoot/PronunciationLexicon`,
  outputIntent: `description=OutputCondition registry=RegistryName info=Info profile=DestOutputProfile
    profile-reference=DestOutputProfileRef mixing-hints=MixingHints spectral-data=SpectralData`,
  layer: `intent=Intent:View language=Usage/Language zoom=Usage/Zoom user=Usage/User element=Usage/PageElement
    print-type=Usage/Print/Subtype`,
  configuration: 'name=Name intent=Intent:View automatic=AS order=Order list=ListMode:AllPages exclusive=RBGroups',
  otherConfiguration: 'base-state=BaseState:ON on=ON off=OFF locked=Locked',
  page: `duration=Dur transition=Trans steps=PresSteps viewports=VP separation=SeparationInfo
    template=TemplateInstantiated output-intents=OutputIntents`,
  bookmark: 'colour=C:0,0,0 style=F:0 tag=SE',
  file: `file-system=FS dos-name=DOS mac-name=Mac unix-name=Unix volatile=V:false related-files=RF portfolio-item=CI
    encrypted-payload=EP`,
  tag: 'refers-to=Ref phoneme=Phoneme alphabet=PhoneticAlphabet:ipa',
  tagAttributes: `checked=Checked short=Short continued=ContinuedList:false note-type=NoteType properties=P
    artifact-type=Type artifact-subtype=Subtype contents=Contents`,
  annotation: `layer=OC appearance-state=AS highlight=H:I reply-to=IRT reply-type=RT:R intent=IT open=Open:false
    state-model=StateModel overlay=OverlayText repeat=Repeat:false symbol=Sy:None mark=MN former-action=PA
    measure=Measure data=ExData fixed-print=FixedPrint sound=Sound movie=Movie media=RichMediaContent
    media-settings=RichMediaSettings model=3DD model-view=3DV model-activation=3DA model-interactive=3DI:true
    model-units=3DU geography=GEO`,
  form: 'signature-flags=SigFlags:0',
  field: 'lock=Lock seed=SV rich-value=RV selected=I top-option=TI:0',
  widget: 'layer=OC highlight=H:I hover-caption=MK/RC pressed-caption=MK/AC',
  signature: 'handler=Filter certificates=Cert permissions=Reference authentication=Prop_AuthType',
  action: `to-tag=SD is-map=IsMap:false charset=CharSet keeps-exclusive=PreserveRB:true folder=Win/D verb=Win/O:"open"
    part=Dp bead=B rendition=R screen=AN rendition-operation=OP sound=Sound volume=Volume:1 repeat=Repeat:false
    synchronous=Synchronous:false mix=Mix:false movie=Annotation operation=Operation:Play transition=Trans
    annotation=TA model-view=V instance=TI command=CMD`,
  // These keys mean something else in other actions.
  GoToE: 'target=T',
  Movie: 'title=T',
  Thread: 'article=D',
};

const PARSED = new Map(
  Object.entries(DETAILS).map(([kind, list]) => [
    kind,
    list.split(/\s+/).map((detail) => {
      const [attribute = '', path = '', fallback] = detail.split(/[=:]/);
      return { attribute, path: path.split('/'), fallback };
    }),
  ]),
);

export function details(source: Source, kind: keyof typeof DETAILS, holder: Holder): Record<string, string> {
  const found: Record<string, string> = {};
  const dict = source.reading.hasAdditions && source.objects.entries(holder);
  if (!dict) return found;
  for (const { attribute, path, fallback } of PARSED.get(kind) ?? []) {
    if (!dict.has(path[0] as string)) continue;
    const printed = printWhole(
      source,
      path.reduce<Holder>((at, key) => source.objects.get(at, key), dict),
    );
    if (printed !== undefined && printed !== fallback) found[attribute] = printed;
  }
  return found;
}

/** Each on a line of its own. */
export function detailLines(source: Source, kind: keyof typeof DETAILS, holder: Holder): Item[] {
  return Object.entries(details(source, kind, holder)).map(([type, value]) => item(type, value));
}
