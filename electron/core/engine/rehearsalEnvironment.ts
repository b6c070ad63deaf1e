import { pretendLocker } from '../rehearsal/pretendLocker.ts';
import { Rehearser } from '../rehearsal/rehearser.ts';
import { Halt, Session, StatementLog } from '../sql/session.ts';
import type { Progress } from '../web/visit.ts';
import { CallRecord } from '../writes/callRecord.ts';
import { PeopleRule } from '../writes/peopleRule.ts';
import type { EngineContext } from './context.ts';
import { Environment, type StepResources } from './environment.ts';
import type { CallLookup } from './signature.ts';

/** A rehearsal, or a call that may only read. All steps share one session, which holds what the earlier ones wrote. */
export class RehearsalEnvironment extends Environment {
  readonly record = new CallRecord();
  readonly mayWriteFiles: boolean;
  /** A module wrote or locked something, so that a real run of it would do more than answer. */
  hasActed = false;
  readonly #session: Session;
  #rehearser: Rehearser | undefined;

  constructor({ store, php, untrusted }: EngineContext, mayPretend: boolean, progress?: Progress) {
    super(store, progress);
    this.mayWriteFiles = mayPretend;
    this.#session = new Session(store, php.connections, (catalog) => {
      this.#rehearser = new Rehearser(store, catalog, this.record, mayPretend);
      return this.#rehearser;
    });
    this.#session.screen = untrusted;
    this.sessions.add(this.#session);
  }

  async allowSend(note: string): Promise<never> {
    throw new Halt(this.mayWriteFiles ? 'not_rehearsable' : 'not_read_only', `it would send ${note}`);
  }

  open({ actor }: CallLookup): StepResources {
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
      await new PeopleRule(store, actor).requireAllowedIn(record.parts);
    };
    return { session, locker, finish };
  }
}
