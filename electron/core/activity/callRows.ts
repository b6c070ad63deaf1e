import type { Door } from '../../../shared/api/index.ts';
import { isSqlCall } from '../../../shared/api/sqlText.ts';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { maskSecrets } from '../../../shared/util/secrets.ts';
import type { WebRequest } from '../../../shared/web/requests.ts';
import type { Changes } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import { list, type Queryable, type Sql, sql } from '../database/sql.ts';
import { keepLongSql } from './longSql.ts';

/** What is known of a call when it begins. */
export type CallStart = {
  /** Milliseconds since 1970. */
  at: number;
  /** Who made the request, and whom it ran as: they differ when a developer tries a command as an employee. */
  callerId: number;
  userId: number;
  door: Door;
  client: string;
  conversation: string;
  approver?: string;
  /** The request that it became or, with an approver, ran as. */
  requestId?: number;
  unit: string;
  command: string;
  /** The fields as JSON text, as they were sent. */
  params: string;
  attachments: number;
  rehearsed: boolean;
  /** For a pool's step: the entry that has the record of its writes. */
  poolId?: number;
};

export type CallEnd = {
  verdict: Verdict;
  /** Why the call was refused or crashed. Empty on success, whose message may carry a generated password. */
  reason: string;
  ms: number;
  web?: WebRequest[];
};

const NAME_CHARACTERS = 100;
const PARAMS_CHARACTERS = 2000;
const REASON_CHARACTERS = 1000;
/** More than is kept, because indentation falls away and a refusal may quote a secret from further on. */
const READ_CHARACTERS = 8000;

/** A copy, since a slice would keep the whole of a 64 MB text alive. */
export function headOf(text: string, characters = READ_CHARACTERS): string {
  return text.length > characters ? Buffer.from(text.slice(0, characters)).toString() : text;
}

/** The fields and the reason as they are kept: masked, and cut. */
export function keptTexts(sent: string, why = ''): { params: string; isCut: boolean; reason: string } {
  const { params, reason } = maskSecrets(headOf(sent), headOf(why));
  const isCut = sent.length >= READ_CHARACTERS || params.length > PARAMS_CHARACTERS;
  return { params: params.slice(0, PARAMS_CHARACTERS), isCut, reason: reason.slice(0, REASON_CHARACTERS) };
}

function rowOf(call: CallStart & CallEnd, holder: string | null): Sql {
  const { params, isCut, reason } = keptTexts(call.params, call.verdict === 'done' ? '' : call.reason);
  const names = [call.client, call.conversation, call.approver ?? '', call.unit, call.command].map((name) =>
    name.slice(0, NAME_CHARACTERS),
  );
  return sql`(${call.at}, ${call.callerId}, ${call.userId}, ${call.door}, ${list(names)}, ${params}, ${isCut},
    ${call.attachments}, ${call.rehearsed}, ${call.verdict}, ${reason}, ${call.ms}, ${holder}, ${call.poolId ?? null}, ${call.requestId ?? null},
    ${call.web ? JSON.stringify(call.web) : null})`;
}

/** Gives the id of the first. */
export async function insertCalls(
  db: Queryable,
  calls: readonly (CallStart & CallEnd)[],
  holder: string | null = null,
): Promise<number> {
  const { insertId } = await db.run(sql`
    INSERT INTO {DBNICK}_toolroom_call (at, caller_id, user_id, door, client, conversation, approver, unit, command, params,
      is_cut, attachments, rehearsed, verdict, reason, ms, holder, pool_id, request_id, web)
    VALUES ${list(calls.map((call) => rowOf(call, holder)))}`);
  const firstId = Number(insertId);
  for (const [index, call] of calls.entries())
    if (isSqlCall(call) && keptTexts(call.params).isCut)
      // The entries are in already, and a caller that tried again would enter them twice.
      await keepLongSql(db, { id: firstId + index, at: call.at }, call.params).catch(logError);
  return firstId;
}

/** Enters a call that is about to write. `holder` names the lock that is its sign of life. */
export function startCall(db: Queryable, start: CallStart, holder: string): Promise<number> {
  return insertCalls(db, [{ ...start, verdict: 'running', reason: '', ms: 0 }], holder);
}

export async function endCall(
  db: Queryable,
  id: number,
  { params }: Pick<CallStart, 'params'>,
  { verdict, reason, ms, web }: CallEnd,
  written?: { counts: Changes; bytes: number },
): Promise<void> {
  await db.run(sql`
    UPDATE {DBNICK}_toolroom_call SET holder = NULL, verdict = ${verdict}, reason = ${reason && keptTexts(params, reason).reason}, ms = ${ms},
      written = ${written ? JSON.stringify(written.counts) : null}, record_bytes = ${written?.bytes ?? 0}, is_unread = ${written !== undefined}
    WHERE id = ${id}`);
  await enterWebRequests(db, id, web);
}

export async function enterWebRequests(db: Queryable, id: number, web: CallEnd['web']): Promise<void> {
  if (web) await db.run(sql`UPDATE {DBNICK}_toolroom_call SET web = ${JSON.stringify(web)} WHERE id = ${id}`);
}
