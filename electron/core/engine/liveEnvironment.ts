import { type Changes, isUnchanged, sizeOf } from '../../../shared/writes/changes.ts';
import { enterWebRequests } from '../activity/callRows.ts';
import type { Decision, KnownWrite } from '../guards/decide.ts';
import { type Gate, Held } from '../guards/gate.ts';
import { LockHolder } from '../locks/locks.ts';
import { Halt, Session } from '../sql/session.ts';
import { isBookkeeping, isRegistryTable } from '../sql/tableNames.ts';
import { isLiveFolder } from '../store/store.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import type { Ledger } from '../writes/ledger.ts';
import { PeopleRule } from '../writes/peopleRule.ts';
import type { PlannedWrite, WriteRules } from '../writes/plannedWrite.ts';
import { Recorder } from '../writes/recorder.ts';
import type { EngineContext } from './context.ts';
import { Environment, type StepResources } from './environment.ts';
import type { CallLookup } from './signature.ts';

export type LiveConditions = {
  /** Is asked before each writing statement, and may throw a `Halt`. */
  checkWrite?(write: PlannedWrite): Promise<void>;
  /** Writes that the row limit leaves out, such as those to a row that the job is known to write again. */
  uncountedRows?: number;
  /** Whether the same job waits for approval already, which would then send a second time. */
  isWaiting?(): Promise<boolean>;
};

function obey(decision: Decision, whyHeld = 'a guard holds it'): void {
  if (decision.action === 'refuse') throw new Halt('closed', decision.why.agent ?? decision.why.en);
  if (decision.action === 'hold') throw new Held(decision.heldBy, whyHeld);
}

/** The store itself. Every write is put to the gate and entered in the ledger before it is sent. */
export class LiveEnvironment extends Environment {
  readonly record: CallRecord;
  readonly mayWriteFiles: boolean;
  readonly #context: EngineContext;
  readonly #ledger: Ledger;
  readonly #gate: Gate;
  readonly #conditions: LiveConditions;
  readonly #lockers: LockHolder[] = [];

  constructor(context: EngineContext, ledger: Ledger, gate: Gate, conditions: LiveConditions = {}) {
    super(context.store);
    this.#context = context;
    this.#ledger = ledger;
    this.#gate = gate;
    this.#conditions = conditions;
    this.record = ledger.record;
    this.mayWriteFiles = isLiveFolder(context.store);
  }

  open({ actor, asksFirst }: Pick<CallLookup, 'actor' | 'asksFirst'>): StepResources {
    const { store, php } = this.#context;
    // A pool's command may have been marked since the pool began.
    this.#gate.asksFirst ||= asksFirst;
    const people = new PeopleRule(store, actor);
    const rules = this.#rulesFor(people);
    let recorder: Recorder | undefined;
    const session = new Session(store, php.connections, (catalog) => {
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
      await recorder?.endModule();
      await people.requireAllowedIn(this.record.parts);
      locker.keepWorkspaces();
      await locker.close();
    };
    return { session, locker, finish };
  }

  async allowSend(note: string, isTrusted: boolean): Promise<{ mark(note: string): Promise<void> }> {
    const ask = async (): Promise<void> => {
      const isAsked = !isTrusted || (this.#gate.isGuarded && (await this.#conditions.isWaiting?.()));
      const write = { rows: this.#counted(0), risk: isAsked ? ('unrecordable' as const) : undefined };
      obey(await this.#claim(write), `it would send ${note}`);
    };
    await this.#conditions.checkWrite?.({ unrecordable: note });
    await this.#ledger.open();
    await ask();
    return {
      mark: async (sent) => {
        // Agents may have been paused while the connection was made.
        await ask();
        await this.#beforeIrreversible();
        this.record.noteUnrecorded(sent);
        await this.record.flush();
        await enterWebRequests(await this.#ledger.connect(), this.#ledger.id ?? 0, this.#context.web?.listed);
      },
    };
  }

  /** The gate's last word, on all that the job came to, before its files appear and its writes become final. */
  async allowKeeping(changes: Changes): Promise<void> {
    if (!isUnchanged(changes)) obey(await this.#claim({ rows: sizeOf(changes) }));
  }

  override async [Symbol.asyncDispose](): Promise<void> {
    await super[Symbol.asyncDispose]();
    for (const locker of this.#lockers) await locker.close();
  }

  #counted(rows: number): number {
    return Math.max(0, rows + this.rowsWritten - (this.#conditions.uncountedRows ?? 0));
  }

  /** Through the ledger's connection: tables are locked meanwhile, and the pool's might all be waiting for them. */
  async #claim(write: KnownWrite): Promise<Decision> {
    return this.#gate.isGuarded ? this.#gate.claim(write, await this.#ledger.connect()) : this.#gate.decide(write);
  }

  #beforeIrreversible(): Promise<void> {
    return this.#gate.beforeIrreversible(() => this.#ledger.connect());
  }

  #rulesFor(people: PeopleRule): WriteRules {
    return {
      prepare: async (table) => {
        obey(this.#gate.decide({ rows: 0 }));
        if (table !== undefined) await people.prepare(table);
        if (table === undefined || !isBookkeeping(this.store, table)) await this.#ledger.open();
      },
      allow: async (write) => {
        await this.#conditions.checkWrite?.(write);
        if ('unrecordable' in write) {
          obey(
            await this.#claim({ rows: 0, risk: 'unrecordable' }),
            `it runs ${write.unrecordable}, which cannot be undone`,
          );
          return this.#beforeIrreversible();
        }
        await people.requireAllowed(write);
        if (write.rows > 0 && write.tables.some((table) => isRegistryTable(this.store, table)))
          obey(await this.#claim({ rows: 0, risk: 'registry' }));
        // Nobody can count what a trigger does, and it fires even for a row that stays as it is.
        if (write.triggers.length > 0) {
          obey(await this.#claim({ rows: Infinity }));
          await this.#beforeIrreversible();
        } else if (write.rows > 0) obey(await this.#claim({ rows: this.#counted(write.rows) }));
      },
    };
  }
}
