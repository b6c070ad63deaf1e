import type { AnswerTable } from '../../shared/call/outcome.ts';
import { limits, MIB } from '../../shared/util/limits.ts';
import { type KeptRows, newCallName, tableHash } from '../client/keptRows.ts';
import { countLines } from '../client/tableFolder.ts';
import { list, type Sql, sql } from '../core/database/sql.ts';
import type { Store } from '../core/store/store.ts';
import type { KeptCode } from '../mcp/gates.ts';

// What `toolroom mcp` keeps in its process and on its disk, a server keeps in the database, for any other to read.

/** Well under the smallest `max_allowed_packet` in use. */
const PART_BYTES = MIB;
const KEPT_CALLS = 500;

export function codeOfKey({ db }: Store, keyId: number): KeptCode {
  return {
    load: async () =>
      (
        await db.first<{ code: string | null }>(
          sql`SELECT session_code AS code FROM {DBNICK}_toolroom_key WHERE id = ${keyId}`,
        )
      )?.code ?? undefined,
    async save(code) {
      await db.run(sql`UPDATE {DBNICK}_toolroom_key SET session_code = ${code} WHERE id = ${keyId}`);
    },
    async saveIfNone(code) {
      await db.run(
        sql`UPDATE {DBNICK}_toolroom_key SET session_code = ${code} WHERE id = ${keyId} AND session_code IS NULL`,
      );
    },
  };
}

/** Cut by bytes, so that a row of any length fits. An empty table has one empty part. */
function* partsOf({ jsonl }: AnswerTable): Generator<{ part: number; before: number; after: number; bytes: Buffer }> {
  for (let part = 0, before = 0; part === 0 || part * PART_BYTES < jsonl.length; part++) {
    const bytes = Buffer.from(jsonl.subarray(part * PART_BYTES, (part + 1) * PART_BYTES));
    const after = before + countLines(bytes);
    yield { part, before, after, bytes };
    before = after;
  }
}

async function dropOldest({ db }: Store, keyId: number): Promise<void> {
  const calls = await db.rows<{ name: string; size: string }>(sql`
    SELECT call_name AS name, SUM(size) AS size FROM {DBNICK}_toolroom_rows WHERE key_id = ${keyId}
    GROUP BY call_name ORDER BY call_name DESC`);
  let bytes = 0;
  const old = calls.filter(({ size }, at) => {
    bytes += Number(size);
    return at >= KEPT_CALLS || bytes > limits.keptRowsBytes;
  });
  if (old.length === 0) return;
  await db.run(sql`
    DELETE FROM {DBNICK}_toolroom_rows WHERE key_id = ${keyId} AND call_name IN (${list(old.map(({ name }) => name))})`);
}

export function rowsOfKey(store: Store, keyId: number): KeptRows {
  const { db } = store;
  const ofTable = (call: string, table: string): Sql =>
    sql`key_id = ${keyId} AND call_name = ${call} AND table_hash = ${tableHash(table)}`;
  let hasDropped = false;
  return {
    async keep(tables) {
      const call = newCallName();
      // Once a request, so that a long pool keeps all of its own steps.
      if (!hasDropped) await dropOldest(store, keyId);
      hasDropped = true;
      for (const table of tables) {
        for (const { part, before, after, bytes } of partsOf(table)) {
          await db.run(sql`
            INSERT INTO {DBNICK}_toolroom_rows
              (key_id, call_name, table_hash, part, rows_before, rows_after, size, expires_at, jsonl)
            VALUES (${keyId}, ${call}, ${tableHash(table.name)}, ${part}, ${before}, ${after}, ${bytes.length},
              ${Date.now() + limits.keptRowsMs}, ${bytes})`);
        }
      }
      return call;
    },
    async read(call, table, offset) {
      if (!/^\w+$/.test(call)) return undefined;
      const parts = await db.rows<{ part: number; before: number; after: number }>(sql`
        SELECT part, rows_before AS \`before\`, rows_after AS \`after\` FROM {DBNICK}_toolroom_rows
        WHERE ${ofTable(call, table)} ORDER BY part`);
      const total = parts.at(-1)?.after;
      if (total === undefined) return undefined;
      // Those that hold the wanted row, and one more to fill the page.
      const holding = parts.filter(({ before, after }) => before <= offset && offset <= after);
      const [{ part: first = -1, before = 0 } = {}] = holding;
      const rows = await db.rows<{ jsonl: Buffer }>(sql`
        SELECT jsonl FROM {DBNICK}_toolroom_rows
        WHERE ${ofTable(call, table)} AND part BETWEEN ${first} AND ${first + holding.length} ORDER BY part`);
      return { total, jsonl: Buffer.concat(rows.map(({ jsonl }) => jsonl)), skip: offset - before };
    },
  };
}
