import { flagOf, OPTIONS } from '../model/options.js';

const NAMES = new Map(Object.keys(OPTIONS).map((name) => [flagOf(name), name]));

/** Turns "raise --timeout" into "raise `timeout`", since a test has no flags. What is quoted stays as it is. */
export function namingOptions(message: string): string {
  return message.replace(/"[^"\n]*"|(?<=^|[ (])--[a-z\d-]+/gm, (found) => {
    const name = NAMES.get(found);
    return name ? `\`${name}\`` : found;
  });
}
