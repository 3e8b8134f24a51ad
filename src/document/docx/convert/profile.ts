import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SCRIPTING = '/org.openoffice.Office.Common/Security/Scripting';
const REVISIONS = '/org.openoffice.Office.Writer/Revision/TextDisplay';

const SETTINGS: [path: string, name: string, value: boolean | number][] = [
  // Otherwise linked pictures are fetched, over HTTP and from local paths.
  [SCRIPTING, 'BlockUntrustedRefererLinks', true],
  [SCRIPTING, 'DisableMacrosExecution', true],
  [SCRIPTING, 'MacroSecurityLevel', 3],
  // Otherwise a tracked change has the colour of its author's place among all that the process has met.
  [`${REVISIONS}/Insert`, 'Color', 0x0646a2],
  [`${REVISIONS}/Delete`, 'Color', 0xc00000],
  [`${REVISIONS}/ChangedAttribute`, 'Color', 0x579d1c],
];

/** Makes the settings of one LibreOffice process. Processes that share a profile fail without a word. */
export function writeProfile(folder: string): void {
  const items = SETTINGS.map(
    ([path, name, value]) =>
      `<item oor:path="${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
  );
  mkdirSync(join(folder, 'user'), { recursive: true });
  writeFileSync(
    join(folder, 'user', 'registrymodifications.xcu'),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${items.join('')}</oor:items>`,
  );
}
