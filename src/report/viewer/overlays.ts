import { button, element } from './dom.js';

const BLINK_MS = 650;

/** The handle that divides the two sides. */
export function createSlider(host: HTMLElement): HTMLElement {
  const label = 'Divider between the original and the candidate';
  const input = element('input', {
    type: 'range',
    class: 'slider',
    min: '0',
    max: '100',
    step: '0.5',
    'aria-label': label,
  });
  const update = (): void => host.style.setProperty('--split', `${input.value}%`);
  input.addEventListener('input', update);
  update();
  return input;
}

/** Alternates the two sides, by itself or by hand. */
export class Blinker {
  readonly root: HTMLElement;
  private readonly pause = button(() => this.play(this.timer === undefined), {});
  private timer: number | undefined;

  constructor(private readonly host: HTMLElement) {
    const flip = button(() => this.flip(), { title: 'Show the other side (B)' }, 'Flip');
    this.root = element('div', { class: 'blinker group' }, this.pause, flip);
  }

  setActive(active: boolean): void {
    this.play(active && !matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  flip(): void {
    this.play(false);
    this.host.classList.toggle('flipped');
  }

  private play(playing: boolean): void {
    clearInterval(this.timer);
    this.timer = playing ? window.setInterval(() => this.host.classList.toggle('flipped'), BLINK_MS) : undefined;
    this.pause.textContent = playing ? 'Pause' : 'Play';
  }
}
