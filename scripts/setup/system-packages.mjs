import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, outputOf, say } from './run.mjs';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));

/** A need that a program on PATH meets. `packages` names it for each package manager. */
export function program(name, packages) {
  return { name, isMet: () => onPath(name), ...packages };
}

export const TO_RUN = [
  program('pdftoppm', { 'apt-get': 'poppler-utils', dnf: 'poppler-utils', brew: 'poppler' }),
  {
    name: "Poppler's encoding data",
    isMet: () => outputOf('pdftotext', '-listenc')?.includes('Shift-JIS'),
    'apt-get': 'poppler-data',
    dnf: 'poppler-data',
    brew: 'poppler',
  },
  {
    name: 'the base fonts',
    isMet: () => process.platform === 'darwin' || outputOf('fc-list', 'Nimbus Sans'),
    'apt-get': 'fontconfig fonts-urw-base35',
    dnf: 'fontconfig urw-base35-fonts',
  },
];

export const QPDF = program('qpdf', { 'apt-get': 'qpdf', dnf: 'qpdf', brew: 'qpdf' });
export const GHOSTSCRIPT = program('gs', { 'apt-get': 'ghostscript', dnf: 'ghostscript', brew: 'ghostscript' });
export const CHROMIUM = program('chromium', { 'apt-get': 'chromium', dnf: 'chromium', brew: 'chromium' });

export const TO_TEST = [
  ...TO_RUN,
  QPDF,
  GHOSTSCRIPT,
  CHROMIUM,
  program('firefox-esr', { 'apt-get': 'firefox-esr' }),
  // Without a TrueType serif, Chromium prints its default font as Type 3.
  {
    name: 'the Liberation fonts',
    isMet: () => process.platform === 'darwin' || outputOf('fc-list', 'Liberation Serif'),
    'apt-get': 'fonts-liberation',
    dnf: 'liberation-serif-fonts liberation-sans-fonts liberation-mono-fonts',
  },
  program('mutool', { 'apt-get': 'mupdf-tools', dnf: 'mupdf', brew: 'mupdf-tools' }),
  program('soffice', { 'apt-get': 'libreoffice-writer-nogui', dnf: 'libreoffice-writer', brew: 'libreoffice' }),
  program('git', { 'apt-get': 'git', dnf: 'git', brew: 'git' }),
];

/** Installs what is missing with the system's package manager, and tells whether every need is then met. */
export function ensureSystemPackages(needs) {
  const missing = needs.filter((need) => !need.isMet());
  if (missing.length === 0) return true;
  const manager = ['apt-get', 'dnf', 'brew'].find(onPath);
  const packages = [...new Set(missing.flatMap((need) => need[manager]?.split(' ') ?? []))];
  if (packages.length > 0) {
    say(`installing ${packages.join(', ')} with ${manager}`);
    install(manager, packages);
  }
  const left = missing.filter((need) => !need.isMet());
  if (left.length > 0) say(`could not install ${left.map((need) => need.name).join(', ')}; see docs/install.md.`);
  return left.length === 0;
}

function install(manager, packages) {
  if (manager === 'brew') return attempt('brew', ['install', ...packages]);
  if (manager === 'dnf') return asRoot('dnf', 'install', '-y', ...packages);
  const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=120'];
  asRoot(...apt, 'update');
  return asRoot(...apt, 'install', '-y', '--no-install-recommends', ...packages);
}

function asRoot(command, ...args) {
  return process.getuid() === 0 ? attempt(command, args) : attempt('sudo', [command, ...args]);
}
