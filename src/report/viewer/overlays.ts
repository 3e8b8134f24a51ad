import { button, element } from './dom.js';

const BLINK_MS = 650;

/** The handle that divides the two sides. */
export class Slider {
  readonly root = element('input', {
    type: 'range',
    class: 'slider',
    min: '0',
    max: '100',
    step: '0.5',
    'aria-label': 'Divider between the original and the candidate',
  });

  constructor(private readonly host: HTMLElement) {
    this.root.addEventListener('input', () => this.update());
    this.update();
  }

  /** Moves left of marks that it would cut: half of 45 and half of 54 read as 44. */
  avoid(marks: HTMLElement[]): void {
    const stage = this.host.getBoundingClientRect();
    const percent = (x: number): number => (100 * (x - stage.left)) / stage.width;
    const boxes = marks.map((mark) => mark.getBoundingClientRect());
    const [left, right] = [Math.min(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.right))];
    if (this.root.valueAsNumber < percent(left) || this.root.valueAsNumber > percent(right)) return;
    this.root.valueAsNumber = Math.floor(percent(left)) - 1;
    this.update();
  }

  private update(): void {
    this.host.style.setProperty('--split', `${this.root.value}%`);
  }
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
