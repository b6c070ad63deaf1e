import { setTimeout as sleep } from 'node:timers/promises';
import type { MelbisMethod } from '../../../shared/units/melbisMethods.ts';
import type { Locker } from '../locks/locks.ts';
import type { Lines } from '../php/worker/jsonl.ts';
import type { ToWorker } from '../php/worker/protocol.ts';
import type { OnPart } from '../sql/resultRows.ts';
import type { Session } from '../sql/session.ts';
import type { Store } from '../store/store.ts';

const LOCK_TRIES = 10;
const LOCK_PAUSE_MS = 500;

/** What the `MELBIS()` methods of one call share. Nothing in it outlives the call. */
export class ModuleCall {
  readonly store: Store;
  readonly session: Session;
  readonly locker: Locker;
  /** Answers the shim's requests to the web. */
  askWeb: ((request: unknown) => Promise<object>) | undefined;
  /** Of the module's own last write, which the runtime's statements do not disturb. */
  lastInsertId = '0';
  affectedRows = 0;
  isEnded = false;
  /** The tables that it asked to lock, and could not have. */
  readonly busyTables: string[] = [];
  /** Hands PHP a large select's rows to decode while the rest are fetched. */
  onPart: OnPart | undefined;
  /** Its rows as an answer's table, which a module often returns them as. */
  lastLargeSelect: Promise<Lines> | undefined;
  /** The module has returned that select. A generator or a destructor may still make others. */
  isSelectInAnswer = false;
  /** Answers about directories and rights, by question. Libraries ask for them in loops. */
  readonly answers = new Map<string, ToWorker>();

  constructor(store: Store, session: Session, locker: Locker) {
    this.store = store;
    this.session = session;
    this.locker = locker;
  }

  /** A false or missing `tries` or `pauseMs` means the default. */
  async lock(tables: readonly string[], userId: number, tries: unknown, pauseMs: unknown): Promise<boolean> {
    const pause = pauseMs === 0 ? 0 : Number(pauseMs) || LOCK_PAUSE_MS;
    const patience = ((Number(tries) || LOCK_TRIES) - 1) * pause;
    const deadline = performance.now() + patience;
    while (!this.isEnded) {
      if (await this.locker.take(tables, userId)) return true;
      const left = deadline - performance.now();
      if (left <= 0) break;
      // Most locks are held for milliseconds, so the same patience is spent in shorter, uneven pauses.
      await sleep(Math.min(left, pause, 10 + Math.random() * 60));
    }
    this.busyTables.push(...tables);
    return false;
  }
}

/** JSON that is ready for PHP, for results that must not pass through JavaScript's numbers or key order. */
export class ReadyJson {
  readonly json: string;
  readonly hasBytes: boolean;

  constructor(json: string, hasBytes = false) {
    this.json = json;
    this.hasBytes = hasBytes;
  }

  /** A `Map` becomes a PHP array in the order of its entries, even where the keys are numbers. */
  static of(value: unknown, hasBytes = false): ReadyJson {
    return new ReadyJson(toJson(value), hasBytes);
  }
}

function toJson(value: unknown): string {
  if (value instanceof ReadyJson) return value.json;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (!(value instanceof Map)) return JSON.stringify(value ?? null);
  return `{${[...value].map(([key, item]) => `${JSON.stringify(String(key))}:${toJson(item)}`)}}`;
}

export type MethodHandler = (call: ModuleCall, ...args: unknown[]) => unknown;

export type MethodGroup = Partial<Record<MelbisMethod, MethodHandler>>;
