import type { Wording } from '../../../shared/util/refusal.ts';
import { say } from '../guards/wordings.ts';
import { LockHolder } from '../locks/locks.ts';
import { type Manager, readManager } from '../people/manager.ts';
import { Halt, Session } from '../sql/session.ts';
import { bareName, isBookkeeping } from '../sql/tableNames.ts';
import { closedGate } from '../store/gates.ts';
import { isLiveFolder } from '../store/store.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import type { Ledger } from '../writes/ledger.ts';
import { isPeopleWrite, requireMayChangePeople } from '../writes/peopleRule.ts';
import type { WriteRules } from '../writes/plannedWrite.ts';
import { Recorder } from '../writes/recorder.ts';
import type { EngineContext } from './context.ts';
import { Medium, type StepMedium } from './medium.ts';
import type { CallLookup } from './signature.ts';

export type WriteLimits = {
  /** A row limit holds, and it cannot count what has no record. */
  isCounted?: boolean;
  /** Why it may write nothing, whatever happens meanwhile. */
  closed?: Wording;
};

/** The store itself, with every write in the ledger first. */
export class RealMedium extends Medium {
  readonly record: CallRecord;
  readonly mayWriteFiles: boolean;
  readonly #context: EngineContext;
  readonly #ledger: Ledger;
  readonly #limits: WriteLimits;
  readonly #lockers: LockHolder[] = [];
  #isPaused = false;

  constructor(context: EngineContext, ledger: Ledger, limits: WriteLimits = {}) {
    super(context.store);
    this.#context = context;
    this.#ledger = ledger;
    this.#limits = limits;
    this.record = ledger.record;
    this.mayWriteFiles = isLiveFolder(context.store);
  }

  /** A call is known to write only when it does, so this is where the shop's gates and the pause switch stop it. */
  requireOpen(): void {
    const closed = this.#limits.closed ?? closedGate(this.store) ?? (this.#isPaused ? say.paused : undefined);
    if (closed) throw new Halt('closed', closed.agent ?? closed.en);
  }

  open(lookup: CallLookup): StepMedium {
    const { store, php, caller, approver } = this.#context;
    this.#isPaused = caller.isAgent && !approver && lookup.guards.isPaused;
    const rules = this.#rulesFor(lookup);
    let recorder: Recorder | undefined;
    const session: Session = new Session(store, php.connections, (catalog) => {
      recorder = new Recorder(store, catalog, this.record, rules);
      return recorder;
    });
    const locker = new LockHolder(store);
    this.sessions.add(session);
    this.#lockers.push(locker);
    const finish = async (): Promise<void> => {
      const isLost = (await session.connected())?.isAlive === false;
      if (!this.record.isEmpty && (isLost || this.record.hasPending))
        throw new Error('its connection to the database was lost');
      await session.end();
      await rules.finish();
      await recorder?.endModule();
      locker.keepWorkspaces();
      await locker.close();
    };
    return { session, locker, finish };
  }

  /** A failed step's locks are held until its writes are back. */
  override async [Symbol.asyncDispose](): Promise<void> {
    await super[Symbol.asyncDispose]();
    for (const locker of this.#lockers) await locker.close();
  }

  #rulesFor({ actor }: CallLookup): WriteRules & { finish(): Promise<void> } {
    const { store } = this;
    const admitted = new Set<string | undefined>();
    let manager: Manager | undefined;
    let hasTouchedPeople = false;
    return {
      prepare: async (table) => {
        hasTouchedPeople ||= table !== undefined && isPeopleWrite(actor, bareName(store, table));
        if (admitted.has(table)) return;
        this.requireOpen();
        if (hasTouchedPeople) manager ??= await readManager(store, actor);
        if (table === undefined || !isBookkeeping(store, table)) await this.#ledger.open();
        admitted.add(table);
      },
      allow: async (write) => {
        if (this.#limits.isCounted && ('unrecordable' in write || write.triggers.length > 0))
          throw new Halt('waiting', 'it writes in a way that cannot be counted');
      },
      finish: async () => {
        if (manager && hasTouchedPeople) await requireMayChangePeople(store, manager, this.record);
        hasTouchedPeople = false;
      },
    };
  }
}
