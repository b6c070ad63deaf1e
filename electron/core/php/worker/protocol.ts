import type { MessagePort } from 'node:worker_threads';
import type { Answer, Inspection } from '../../../../shared/call/outcome.ts';
import type { Lines } from './jsonl.ts';

/** What a worker starts with. Its `WorkerSetup` follows as a message. */
export type WorkerLine = {
  wasm: WebAssembly.Module | undefined;
  port: MessagePort;
  /** Set to 1 by the host after each message, since a worker inside PHP cannot run its event loop. */
  doorbell: Int32Array;
  shimFolder: string;
};

export type WorkerSetup = {
  unitsFolder: string;
  filesFolder: string;
  vendorFolder: string;
  constants: Record<string, string | number | boolean>;
  timeZone: string;
  memoryLimitMb: number;
};

/** What a job may do to the store's folders. */
export type FolderAccess = {
  /** Made on first use. Its `tmp/` is PHP's `/tmp`; its `units/` and `files/` lie over the store's. */
  scratch: string;
  hasUnsaved: boolean;
  files: 'read' | 'scratch';
};

export type ReplyHead = {
  error?: string;
  hasBytes?: boolean;
  /** The value is rows as lists of cells, from row number `from` on. A select that is tried again starts over at 0. */
  select?: { names: string[]; from: number };
  /** Another part of this reply follows. */
  hasMore?: boolean;
  /** The host keeps the rows, in case the module answers with just these. */
  isKept?: boolean;
};

/** The first frame is the value. A job's second frame is the call's own JSON text. */
export type ToWorker = { head: ReplyHead; frames: (string | Uint8Array)[]; access?: FolderAccess };

export type ModuleAnswer = Pick<Answer, 'kind' | 'result' | 'message' | 'detail' | 'extra'> & {
  /** Null when the answer has no such key. */
  files: string | null;
  /** One without `lines` is the last large select, untouched. */
  tables: { name: string; lines: Lines | undefined }[];
};

export type ModuleFailure = { kind: 'failed'; message: string; stack: Inspection['stack'] };

export type Ending = {
  end: ModuleAnswer | ModuleFailure | { kind: 'no_result' | 'no_function' };
  printed: string;
  /** The worker is broken or has grown large, and should be replaced. */
  isSpent: boolean;
};

export type FromWorker = { type: 'ready' } | { type: 'ask'; json: Uint8Array } | { type: 'ended'; ending: Ending };
