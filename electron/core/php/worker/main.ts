import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { limits, MIB } from '../../../../shared/util/limits.ts';
import { messageOf } from '../../../../shared/util/refusal.ts';
import { Bridge } from './bridge.ts';
import { compilePhp } from './compilePhp.ts';
import { phpIni, prelude } from './configuration.ts';
import { startRuntime } from './emscripten.ts';
import { failure, fatalErrorIn, readEnding } from './ending.ts';
import { type Folder, LayeredFolder, readOnly, readOnlyFolder, writableFolder } from './folders.ts';
import type { Ending, FolderAccess, WorkerLine, WorkerSetup } from './protocol.ts';
import { Quota } from './quota.ts';

/** PHP itself, its code cache, and libraries such as GD whose memory its limit does not count. */
const HEAP_BESIDE_LIMIT = 384 * MIB;
/** WebAssembly memory never shrinks, so a worker that has grown past this is replaced. */
const SPENT_HEAP = 320 * MIB;

const line: WorkerLine = workerData;
const bridge = new Bridge(line);

type Folders = Record<'units' | 'files' | 'tmp', Folder>;

function foldersFor(access: FolderAccess | null): Folders {
  const [units, files] = [readOnlyFolder(setup.unitsFolder), readOnlyFolder(setup.filesFolder)];
  if (!access) return { units, files, tmp: files };
  const layered = (base: string, name: string): Folder => new LayeredFolder(base, join(access.scratch, name));
  return {
    units: access.hasUnsaved ? readOnly(layered(setup.unitsFolder, 'units')) : units,
    files: access.files === 'read' ? files : layered(setup.filesFolder, 'files'),
    tmp: writableFolder(join(access.scratch, 'tmp')),
  };
}

/** What one request has gathered. */
class Request {
  readonly frames: Uint8Array[] = [];
  readonly quotas = { files: new Quota('files/'), tmp: new Quota('/tmp') };
  errorLog = '';
  readonly #printed: Uint8Array[] = [];
  #printedBytes = 0;
  #folders: Folders | undefined;

  get folders(): Folders {
    if (!bridge.access) return foldersFor(null);
    this.#folders ??= foldersFor(bridge.access);
    return this.#folders;
  }

  get printed(): string {
    const text = Buffer.concat(this.#printed).toString();
    return this.#printedBytes > limits.printedBytes
      ? `${text}\n… ${this.#printedBytes - limits.printedBytes} more bytes`
      : text;
  }

  print(bytes: Uint8Array): void {
    const room = limits.printedBytes - this.#printedBytes;
    if (room > 0) this.#printed.push(Buffer.from(bytes.subarray(0, room)));
    this.#printedBytes += bytes.length;
  }

  log(bytes: Uint8Array): void {
    this.errorLog = (this.errorLog + Buffer.from(bytes).toString()).slice(-limits.printedBytes);
  }
}

let request = new Request();
let maxHeapBytes = HEAP_BESIDE_LIMIT;

const shim = readdirSync(line.shimFolder).map((name) => [
  `/shim/${name}`,
  readFileSync(join(line.shimFolder, name), 'utf8'),
]);
const runtime = await startRuntime({
  wasm: line.wasm ?? (await compilePhp()),
  maxHeapBytes: () => maxHeapBytes,
  files: { ...Object.fromEntries(shim), '/shim/php.ini': phpIni() },
  devices: {
    '/dev/toolroom': bridge,
    '/dev/toolroom-ending': { write: (bytes) => void request.frames.push(bytes.slice()) },
  },
  mounts: {
    '/store/units': { folder: () => request.folders.units, holdsSource: true },
    '/store/files': { folder: () => request.folders.files, quota: () => request.quotas.files },
    '/store/vendor': { folder: () => vendor, holdsSource: true },
    '/tmp': { folder: () => request.folders.tmp, quota: () => request.quotas.tmp },
  },
  onOutput: (bytes) => request.print(bytes),
  onErrorLog: (bytes) => request.log(bytes),
});

const [setup] = (await once(parentPort as MessagePort, 'message')) as [WorkerSetup];
const vendor = readOnlyFolder(setup.vendorFolder);
maxHeapBytes += setup.memoryLimitMb * MIB;
runtime.addFile('/shim/prelude.php', prelude(setup));

async function serveOneCall(): Promise<Ending> {
  request = new Request();
  bridge.startRequest();
  const breakdown = await runtime.serveRequest('/shim/main.php').then(
    () => undefined,
    (error: unknown) => failure(`PHP itself broke down (${messageOf(error)}); endless recursion and Fibers do that`),
  );
  if (!bridge.access) throw new Error(`PHP did not start: ${breakdown?.message ?? request.errorLog}`);
  const fatal = fatalErrorIn(request.errorLog);
  return {
    end: request.quotas.files.failure ?? request.quotas.tmp.failure ?? fatal ?? breakdown ?? readEnding(request.frames),
    printed: request.printed + (fatal ? '' : request.errorLog),
    isSpent: breakdown !== undefined || runtime.heapBytes() > SPENT_HEAP,
  };
}

bridge.post({ type: 'ready' });
for (let isSpent = false; !isSpent; ) {
  const ending = await serveOneCall();
  const tables = ending.end.kind === 'answer' ? ending.end.tables : [];
  bridge.post(
    { type: 'ended', ending },
    tables.flatMap(({ lines }) => lines?.jsonl.buffer ?? []),
  );
  isSpent = ending.isSpent;
}
