import { readFileSync } from 'node:fs';
import type { instantiate } from '../../dist/kernels.js';
import { packageFile } from '../runtime/package.js';

/** Kernels read and write whole vectors, up to this far past the end of a buffer. */
const SLACK = 64;
const WASM_PAGE = 65_536;
/** WebAssembly memory never shrinks, so an instance that has grown past this is not kept. */
const KEPT_BYTES = 160 * 2 ** 20;

type Address = number;

/** The exports of assembly/index.ts, as its compiler declares them. */
type Kernels = Awaited<ReturnType<typeof instantiate>>;

let compiled: WebAssembly.Module | undefined;
let instance: Kernels | undefined;

/** Runs synchronous work on this thread's kernels. What it allocates is freed when it returns. */
export function withArena<T>(work: (arena: Arena) => T): T {
  compiled ??= new WebAssembly.Module(readFileSync(packageFile('dist/kernels.wasm')));
  instance ??= new WebAssembly.Instance(compiled).exports as unknown as Kernels;
  try {
    return work(new Arena(instance));
  } finally {
    if (instance.memory.buffer.byteLength > KEPT_BYTES) instance = undefined;
  }
}

/** The kernels, and a bump allocator over their memory. */
export class Arena {
  private top: Address;

  constructor(readonly kernels: Kernels) {
    this.top = kernels.heapBase() + SLACK;
  }

  /** Memory with whatever it last held. It may grow the heap, which ends the life of earlier views. */
  allocate(bytes: number): Address {
    const address = Math.ceil(this.top / SLACK) * SLACK;
    this.top = address + bytes + SLACK;
    const missing = this.top - this.kernels.memory.buffer.byteLength;
    if (missing > 0) this.kernels.memory.grow(Math.ceil(missing / WASM_PAGE));
    return address;
  }

  allocateZeroed(bytes: number): Address {
    const address = this.allocate(bytes);
    this.bytes(address, bytes).fill(0);
    return address;
  }

  /** Frees what `work` allocates, and keeps what was there before. */
  scoped<T>(work: () => T): T {
    const top = this.top;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  bytes(address: Address, length: number): Buffer {
    return Buffer.from(this.kernels.memory.buffer, address, length);
  }

  floats(address: Address, length: number): Float32Array {
    return new Float32Array(this.kernels.memory.buffer, address, length);
  }

  doubles(address: Address, length: number): Float64Array {
    return new Float64Array(this.kernels.memory.buffer, address, length);
  }
}
