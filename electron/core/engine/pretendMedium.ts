import { readManager } from '../people/manager.ts';
import { pretendLocker } from '../rehearsal/pretendLocker.ts';
import { Rehearser } from '../rehearsal/rehearser.ts';
import { Session, StatementLog } from '../sql/session.ts';
import { bareName } from '../sql/tableNames.ts';
import { CallRecord } from '../writes/callRecord.ts';
import { isPeopleWrite, requireMayChangePeople } from '../writes/peopleRule.ts';
import type { EngineContext } from './context.ts';
import { Medium, type StepMedium } from './medium.ts';
import type { CallLookup } from './signature.ts';

/** A rehearsal, or a call that may only read. All steps share one session, which holds what the earlier ones wrote. */
export class PretendMedium extends Medium {
  readonly record = new CallRecord();
  readonly mayWriteFiles: boolean;
  /** A module wrote or locked something, so that a real run of it would do more than answer. */
  hasActed = false;
  readonly #session: Session;
  #rehearser: Rehearser | undefined;

  constructor({ store, php }: EngineContext, mayPretend: boolean) {
    super(store);
    this.mayWriteFiles = mayPretend;
    this.#session = new Session(store, php.connections, (catalog) => {
      this.#rehearser = new Rehearser(store, catalog, this.record, mayPretend);
      return this.#rehearser;
    });
    this.sessions.add(this.#session);
  }

  open({ actor }: CallLookup): StepMedium {
    const { store, record } = this;
    const session = this.#session;
    session.log = new StatementLog();
    const locker = pretendLocker(store, () => {
      this.hasActed = true;
    });
    const finish = async (): Promise<void> => {
      const connection = await session.connected();
      if (connection) await this.#rehearser?.endModule(connection);
      this.hasActed ||= Boolean(this.#rehearser?.hasWritten) || session.changedTables.size > 0;
      if (record.parts.some(({ table }) => isPeopleWrite(actor, bareName(store, table))))
        await requireMayChangePeople(store, await readManager(store, actor), record);
    };
    return { session, locker, finish };
  }
}
