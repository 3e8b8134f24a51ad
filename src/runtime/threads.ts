import { parentPort, type ResourceLimits, Worker } from 'node:worker_threads';
import { CompareError, type ErrorCode } from '../model/errors.js';
import { packageFile } from './package.js';

/** How long an aborted call may run on before its worker is ended. Most finish, and the worker stays warm. */
const ABORT_GRACE_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The functions that a worker serves. Arguments and results are copied, so they must be plain data. */
export type Table<T> = Record<keyof T, (...args: never[]) => unknown>;

export interface CallOptions {
  signal?: AbortSignal;
  /** Counts from when the worker is given the call, not from when it was queued. */
  timeoutSeconds?: number;
}

/** The worker was ended, with whatever state it held. The next call starts another. */
export class ThreadError extends Error {
  override readonly name = 'ThreadError';

  constructor(
    readonly reason: 'timeout' | 'crash',
    options?: ErrorOptions,
  ) {
    super(reason === 'timeout' ? 'A worker thread ran out of time.' : 'A worker thread failed.', options);
  }
}

interface Request {
  name: string;
  args: unknown[];
}
type Reply = { result: unknown } | { error: unknown; code?: ErrorCode };
type Result<T extends Table<T>, K extends keyof T> = Promise<Awaited<ReturnType<T[K]>>>;

/** The worker's side: answers calls to `table`. */
export function serve<T extends Table<T>>(table: T): void {
  parentPort?.on('message', async ({ name, args }: Request) => {
    try {
      parentPort?.postMessage({ result: await table[name as keyof T](...(args as never[])) });
    } catch (error) {
      parentPort?.postMessage({ error, code: error instanceof CompareError ? error.code : undefined });
    }
  });
}

/** Up to `size` workers of one build entry, started as they are needed. */
export class ThreadPool<T extends Table<T>> {
  private readonly threads: Thread<T>[] = [];

  constructor(
    private readonly entry: string,
    private readonly size: number,
    private readonly limits?: ResourceLimits,
  ) {}

  /** For calls that keep no state. */
  call<K extends keyof T & string>(name: K, args: Parameters<T[K]>, options?: CallOptions): Result<T, K> {
    return this.leastBusy().call(name, args, options);
  }

  /** One thread, for calls that share state. Others may use it too. Call `release` when done. */
  hold(): { thread: Thread<T>; release(): void } {
    const thread = this.leastBusy();
    thread.load++;
    return { thread, release: () => void thread.load-- };
  }

  private leastBusy(): Thread<T> {
    const [best] = this.threads.toSorted((a, b) => a.load - b.load);
    if (best && (best.load === 0 || this.threads.length >= this.size)) return best;
    const thread = new Thread<T>(this.entry, this.limits);
    this.threads.push(thread);
    return thread;
  }
}

/** One worker, running dist/lib/ENTRY.js, that takes calls in turn. While idle it does not keep the process alive. */
export class Thread<T extends Table<T>> {
  /** Unfinished calls, and holders. */
  load = 0;
  private worker?: Worker;
  private last: Promise<unknown> = Promise.resolve();
  private awaited = 0;
  private settle?: (reply: Reply) => void;

  constructor(
    private readonly entry: string,
    private readonly limits?: ResourceLimits,
  ) {}

  /** Rejects with what the function threw, with a ThreadError, or at once with the signal's reason. */
  async call<K extends keyof T & string>(name: K, args: Parameters<T[K]>, options: CallOptions = {}): Result<T, K> {
    const { signal } = options;
    signal?.throwIfAborted();
    this.load++;
    const turn = this.last.then(() => this.run({ name, args }, options)).finally(() => this.load--);
    this.last = turn.catch(() => undefined);
    let onAbort = (): void => undefined;
    const aborted = new Promise<never>((_, reject) => {
      onAbort = () => reject(signal?.reason);
    });
    signal?.addEventListener('abort', onAbort);
    this.awaited++;
    this.worker?.ref();
    try {
      const reply = await Promise.race([turn, aborted]);
      if ('result' in reply) return reply.result as Awaited<ReturnType<T[K]>>;
      throw reply.code ? new CompareError(reply.code, (reply.error as Error).message) : reply.error;
    } finally {
      signal?.removeEventListener('abort', onAbort);
      if (--this.awaited === 0) this.worker?.unref();
    }
  }

  /** A call that nobody waits for, to drop state. It neither starts a worker nor keeps the process alive. */
  tell<K extends keyof T & string>(name: K, args: Parameters<T[K]>): void {
    this.last = this.last.then(() => this.worker && this.run({ name, args }, {})).catch(() => undefined);
  }

  /** Starts the worker ahead of its first call. */
  start(): Worker {
    if (this.worker) return this.worker;
    // The host's flags, such as --input-type or a test runner's loaders, would break or slow the worker.
    const worker = new Worker(packageFile(`dist/lib/${this.entry}.js`), {
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: '' },
      resourceLimits: this.limits,
    });
    worker.on('message', (reply: Reply) => worker === this.worker && this.settle?.(reply));
    worker.on('error', (cause) => this.end(worker, new ThreadError('crash', { cause })));
    worker.on('exit', () => this.end(worker, new ThreadError('crash')));
    if (this.awaited === 0) worker.unref();
    this.worker = worker;
    return worker;
  }

  private async run(request: Request, { signal, timeoutSeconds }: CallOptions): Promise<Reply> {
    signal?.throwIfAborted();
    const worker = this.start();
    const timers: NodeJS.Timeout[] = [];
    const endAfter = (ms: number): void => {
      timers.push(setTimeout(() => this.end(worker, new ThreadError('timeout')), Math.min(ms, MAX_TIMER_MS)).unref());
    };
    const onAbort = (): void => endAfter(ABORT_GRACE_MS);
    if (timeoutSeconds !== undefined) endAfter(timeoutSeconds * 1000);
    signal?.addEventListener('abort', onAbort);
    try {
      return await new Promise((resolve) => {
        this.settle = resolve;
        worker.postMessage(request);
      });
    } finally {
      signal?.removeEventListener('abort', onAbort);
      for (const timer of timers) clearTimeout(timer);
    }
  }

  private end(worker: Worker, error: ThreadError): void {
    if (worker !== this.worker) return;
    this.worker = undefined;
    void worker.terminate();
    this.settle?.({ error });
  }
}
