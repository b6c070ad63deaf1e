import { join } from 'node:path';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { shippedPath } from '../../base/paths.ts';
import type { Store } from '../store/store.ts';
import { constantsOf } from './constants.ts';
import { compilePhp } from './worker/compilePhp.ts';
import type { Ending, FolderAccess, FromWorker, ToWorker, WorkerLine, WorkerSetup } from './worker/protocol.ts';

/** The release of the module API that the runtime follows. */
const SCRIPT_VERSION = {
  402: { MELBIS_SCRIPT_VERSION: '6.5.0', MELBIS_SCRIPT_BUILD: '402' },
  520: { MELBIS_SCRIPT_VERSION: '6.5.1', MELBIS_SCRIPT_BUILD: '520' },
};

const START_MS = 60_000;

/** Shared, so that a second or a replaced worker starts fast and runs code that is already optimised. */
let compiled: Promise<WebAssembly.Module> | undefined;

/** Lets V8 free 50 MB or more. */
export function forgetCompiledPhp(): void {
  compiled = undefined;
}

function setupOf({ config, version, settings, folder, unitsFolder, filesFolder }: Store): WorkerSetup {
  return {
    unitsFolder,
    filesFolder,
    vendorFolder: join(folder, 'vendor'),
    constants: { ...constantsOf(config).plain, ...SCRIPT_VERSION[version] },
    timeZone: config.MELBIS_TIME_ZONE,
    memoryLimitMb: settings.memoryLimitMb,
  };
}

export type Job = {
  frames: string[];
  access: FolderAccess;
  /** The store's limit unless given. */
  timeLimitSeconds?: number;
  /** Answers one `MELBIS()` question. Never rejects. The first parts of a long reply may be sent ahead. */
  answer(json: Uint8Array, sendPart: (part: ToWorker) => void): Promise<ToWorker>;
};

/** One PHP instance in a thread of its own, which serves one job at a time. */
export class PhpWorker {
  static #ahead: PhpWorker | undefined;
  memoryLimitMb = 0;
  isAlive = true;
  readonly #thread: Worker;
  readonly #port: MessagePort;
  readonly #doorbell = new Int32Array(new SharedArrayBuffer(4));
  readonly #isReady: Promise<unknown>;
  #waiting: { onMessage(message: FromWorker): void; reject(error: unknown): void } | undefined;

  /** Lets PHP compile and boot in its thread while the back end loads and the store opens. */
  static startAhead(): void {
    PhpWorker.#ahead ??= new PhpWorker();
  }

  static async start(store: Store): Promise<PhpWorker> {
    const ahead = PhpWorker.#ahead;
    PhpWorker.#ahead = undefined;
    if (!ahead) compiled ??= compilePhp();
    const worker = ahead ?? new PhpWorker(await compiled);
    worker.memoryLimitMb = store.settings.memoryLimitMb;
    worker.#thread.ref();
    const timer = setTimeout(() => worker.stop(new Error('PHP did not start within a minute.')), START_MS);
    worker.#thread.postMessage(setupOf(store));
    await worker.#isReady.finally(() => clearTimeout(timer));
    return worker;
  }

  private constructor(wasm?: WebAssembly.Module) {
    const { port1, port2 } = new MessageChannel();
    const line: WorkerLine = {
      wasm,
      port: port2,
      doorbell: this.#doorbell,
      shimFolder: shippedPath('electron/core/php/shim'),
    };
    // Its own stdout, because MCP's holds only the protocol; an empty environment, because ours holds secrets.
    const isolation = { stdout: true, stderr: true, env: {}, execArgv: [], resourceLimits: { stackSizeMb: 16 } };
    this.#thread = new Worker(shippedPath('dist/php-worker.js'), {
      workerData: line,
      transferList: [port2],
      ...isolation,
    });
    this.#port = port1;
    port1.on('message', (message: FromWorker) => this.#waiting?.onMessage(message));
    this.#thread.on('error', (error) => void this.stop(error));
    this.#thread.on('exit', (code) => code !== 0 && this.isAlive && void this.stop());
    // Until a store takes it, it keeps no process alive and its failure is nobody's.
    this.#thread.unref();
    port1.unref();
    this.#isReady = new Promise((onMessage, reject) => {
      this.#waiting = { onMessage, reject };
    });
    this.#isReady.catch(() => {});
  }

  run(job: Job): Promise<Ending> {
    return new Promise((resolve, reject) => {
      const send = (reply: ToWorker): void => this.#send(reply);
      const onMessage = (message: FromWorker): void => {
        if (message.type === 'ask') void job.answer(message.json, send).then(send);
        if (message.type !== 'ended') return;
        resolve(message.ending);
        if (message.ending.isSpent) void this.stop();
      };
      this.#waiting = { onMessage, reject };
      send({ head: {}, frames: job.frames, access: job.access });
    });
  }

  /** Ends the thread wherever it is, which is the only way to stop a loop. A running job rejects with `reason`. */
  async stop(reason: unknown = new Error('PHP was stopped.')): Promise<void> {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    this.isAlive = false;
    this.#port.close();
    await this.#thread.terminate();
    waiting?.reject(reason);
  }

  #send(message: ToWorker): void {
    if (!this.isAlive) return;
    this.#port.postMessage(message);
    Atomics.store(this.#doorbell, 0, 1);
    Atomics.notify(this.#doorbell, 0);
  }
}
