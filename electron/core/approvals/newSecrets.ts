import type { RequestStatus } from '../../../shared/api/approvals.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { sql } from '../database/sql.ts';
import { readKept, replaceAnswer } from '../guards/requests.ts';
import { namesSecret } from '../secrets/secretFields.ts';
import type { Context } from '../store/context.ts';

type KeptAnswer = Pick<RequestStatus, 'outcome' | 'pool' | 'undo'>;

const WITHHELD =
  'The answer may hold a new password, so it is given only once, to the agent that asked. If it was lost, make a new one';

function tellsSecret(outcome: Outcome, { outcome: call, pool }: KeptAnswer): boolean {
  if (outcome.kind !== 'answer') return false;
  const texts = [outcome.message, outcome.detail, ...outcome.extra.flat()];
  return Boolean(outcome.mayTellSecret || ((call ?? pool)?.written && texts.some(namesSecret)));
}

/** The answer as anyone may read it, at any time. It is the same object where there is nothing to leave out. */
function withoutNewSecrets(answer: KeptAnswer): KeptAnswer {
  const { outcome, pool } = answer;
  if (!(pool?.steps ?? (outcome ? [outcome] : [])).some((step) => tellsSecret(step, answer))) return answer;
  const cleared = (step: Outcome): Outcome =>
    step.kind === 'answer' && tellsSecret(step, answer)
      ? { ...step, message: WITHHELD, detail: '{}', tables: [], extra: [] }
      : step;
  return { outcome: outcome && cleared(outcome), pool: pool && { ...pool, steps: pool.steps.map(cleared) } };
}

export async function readAnswer({ store }: Context, id: number): Promise<KeptAnswer> {
  return withoutNewSecrets((await readKept(store.db, id, 'answer')) ?? {});
}

/** For the employee who asked. Their first fetch with the asking key gets the whole answer, and clears the kept one. */
export async function takeAnswer({ store, caller }: Context, id: number): Promise<KeptAnswer> {
  const answer = (await readKept(store.db, id, 'answer')) ?? {};
  const cleared = withoutNewSecrets(answer);
  if (cleared === answer) return answer;
  return store.db.transaction(async (db) => {
    const asked = sql`SELECT 1 FROM {DBNICK}_toolroom_held WHERE id = ${id} AND key_id <=> ${caller.keyId ?? null} FOR UPDATE`;
    if (!(await db.first(asked))) return cleared;
    // Another fetch may have come first.
    const whole = await readKept(db, id, 'answer');
    await replaceAnswer(db, id, cleared);
    return whole ?? cleared;
  });
}
