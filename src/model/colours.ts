export function hexOf(rgb: number[]): string {
  return `#${rgb.map((level) => Math.round(level).toString(16).padStart(2, '0')).join('')}`;
}

/** In the component in which they differ most. */
export function colourDistance(a: number[], b: number[]): number {
  return a.reduce((most, value, index) => Math.max(most, Math.abs(value - (b[index] as number))), 0);
}
