import { join } from 'node:path';
import { sumBy } from 'es-toolkit';
import type { Locker } from '../locks/locks.ts';
import { Scratch } from '../php/scratch.ts';
import type { Session } from '../sql/session.ts';
import type { Store } from '../store/store.ts';
import { Progress } from '../web/visit.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import type { FileWrite } from '../writes/files.ts';
import { layerWrites } from '../writes/layerFiles.ts';
import type { CallLookup } from './signature.ts';

/** What one module's run works through. */
export type StepResources = {
  session: Session;
  locker: Locker;
  /** After a module that answered. It throws if its writes cannot stand. */
  finish(): Promise<void>;
};

/** Where the writes of a call or of a whole pool go: to the store, or only to a rehearsal. Files go to a layer in both. */
export abstract class Environment {
  readonly scratch: Scratch;
  readonly progress: Progress;
  abstract readonly record: CallRecord;
  abstract readonly mayWriteFiles: boolean;
  /** The sessions of its steps. */
  protected readonly sessions = new Set<Session>();
  protected readonly store: Store;

  constructor(store: Store, progress = new Progress()) {
    this.progress = progress;
    this.store = store;
    this.scratch = new Scratch(store);
  }

  get insertIds(): number[] {
    return [...this.sessions].flatMap(({ insertIds }) => insertIds);
  }

  /** Bare names of the tables that its modules marked as changed. */
  get markedTables(): string[] {
    return [...this.sessions].flatMap(({ changedTables }) => [...changedTables]);
  }

  /** The rows that its statements have written, counting a row each time. */
  get rowsWritten(): number {
    return sumBy(this.record.parts, ({ added, changed, removed }) => added + changed + removed);
  }

  abstract open(lookup: CallLookup): StepResources;

  /**
   * Asks whether a request that may change something at the other end can go, and throws a `Halt` if not. `isTrusted`: the
   * owner lets the tool send there without asking. `mark` is for the last moment before it leaves.
   */
  abstract allowSend(note: string, isTrusted: boolean): Promise<{ mark(note: string): Promise<void> }>;

  fileWrites(): Promise<FileWrite[]> {
    return layerWrites(this.store, join(this.scratch.path, 'files'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const session of this.sessions) await session.end();
    await this.scratch.remove();
  }
}
