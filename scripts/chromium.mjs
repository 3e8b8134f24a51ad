import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The system's Chromium, which "npm test" installs. */
export function launchChromium() {
  return chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
}
