import { randomUUID } from 'node:crypto';
import type { HeldBy } from '../../../shared/call/outcome.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { Halt } from '../sql/session.ts';
import type { Context } from '../store/context.ts';
import { closedGate } from '../store/gates.ts';
import { type Decision, decide, type KnownWrite, type Mode } from './decide.ts';
import { type AgentLimits, limitsOf, limitsValue, NO_LIMITS } from './guards.ts';
import { markBegun } from './requests.ts';
import { RECENT_MINUTES } from './wordings.ts';

/** `approver` is the person who let a held job run, and `requestId` its request. */
export type GateContext = Pick<Context, 'store' | 'caller'> & { approver?: string; requestId?: number };

/** Stops a job that must wait for a person. The message says why it cannot go on by itself. */
export class Held extends Halt {
  readonly heldBy: HeldBy;

  constructor(heldBy: HeldBy, why: string) {
    super('waiting', why);
    this.heldBy = heldBy;
  }
}

export function refusalOf({ cause, why: wording }: Decision & { action: 'refuse' }): Refusal {
  return new Refusal(cause === 'closed' ? 'busy' : 'denied', wording);
}

/** Gathers what `decide` needs to know of one job, and keeps the job's share of its employee's row limit. */
export class Gate {
  asksFirst: boolean;
  readonly mode: Mode;
  readonly #context: GateContext;
  readonly #shareId = randomUUID();
  #limits: AgentLimits;
  #recentRows = 0;
  #hasShare = false;

  constructor(
    context: GateContext,
    mode: Mode,
    { asksFirst = false, ...limits }: AgentLimits & { asksFirst?: boolean } = NO_LIMITS,
  ) {
    this.#context = context;
    this.mode = mode;
    this.asksFirst = asksFirst;
    this.#limits = limits;
  }

  get maxRows(): number | null {
    return this.#limits.maxRows;
  }

  /** Decides by the guards as they were last read. */
  decide(write?: KnownWrite): Decision {
    const { store, caller, approver } = this.#context;
    return decide({
      ...this.#limits,
      caller,
      isApproved: approver !== undefined,
      mode: this.mode,
      asksFirst: this.asksFirst,
      recentRows: this.#recentRows,
      closed: write && closedGate(store),
      write,
    });
  }

  /** Decides by the guards as they are now. */
  async decideAfresh(write: KnownWrite, db: Pick<Queryable, 'rows'> = this.#context.store.own): Promise<Decision> {
    const { store, caller } = this.#context;
    if (this.isGuarded) {
      const [row] = await db.rows<{ limits: string | null; recent: string | null }>(sql`
        SELECT ${limitsValue(store)} AS limits, (SELECT SUM(row_count) FROM {DBNICK}_toolroom_unasked
          WHERE user_id = ${caller.userId} AND id <> ${this.#shareId} AND at > ${this.#recentSince}) AS recent`);
      this.#limits = limitsOf(row?.limits);
      this.#recentRows = Number(row?.recent ?? 0);
    }
    return this.decide(write);
  }

  /**
   * Decides afresh on a write that is about to be made. Its rows are entered before the others' are read, so two calls
   * at once cannot both take the last of the limit.
   */
  async claim(write: KnownWrite, db: Queryable): Promise<Decision> {
    const { maxRows } = this.#limits;
    if (this.isGuarded && maxRows !== null && write.rows <= maxRows) {
      if (!this.#hasShare) await db.run(sql`DELETE FROM {DBNICK}_toolroom_unasked WHERE at <= ${this.#recentSince}`);
      this.#hasShare = true;
      await db.run(sql`
        REPLACE INTO {DBNICK}_toolroom_unasked (id, user_id, at, row_count)
        VALUES (${this.#shareId}, ${this.#context.caller.userId}, ${Date.now()}, ${write.rows})`);
    }
    return this.decideAfresh(write, db);
  }

  /** Before anything is sent that no rollback takes back. An approved request must never do that twice. */
  async beforeIrreversible(connect: () => Promise<Queryable>): Promise<void> {
    const { approver, requestId } = this.#context;
    if (approver !== undefined && requestId !== undefined) await markBegun(await connect(), requestId, approver);
  }

  /** After the job's writes have been taken back. */
  async releaseShare(): Promise<void> {
    if (!this.#hasShare) return;
    await this.#context.store.db.run(sql`DELETE FROM {DBNICK}_toolroom_unasked WHERE id = ${this.#shareId}`);
  }

  /** False for a person's job and an approved one, which no guard's change can affect. */
  get isGuarded(): boolean {
    return this.#context.caller.isAgent && this.#context.approver === undefined;
  }

  get #recentSince(): number {
    return Date.now() - RECENT_MINUTES * 60_000;
  }
}

/** For a write that is neither a module's nor an undo, and so is never counted or held. */
export async function requireWritable(context: GateContext): Promise<void> {
  const decision = await new Gate(context, 'run').decideAfresh({ rows: 0 });
  if (decision.action === 'refuse') throw refusalOf(decision);
}
