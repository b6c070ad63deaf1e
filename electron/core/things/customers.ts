// A customer's own row has at most a login. The name, the phone and the address are rows of their details.
import { chunk } from 'es-toolkit';
import { list, raw, sql } from '../database/sql.ts';
import { hasColumn, type Schema } from '../schema/schema.ts';
import { literal } from '../sql/bind.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Store } from '../store/store.ts';

export const CUSTOMERS = 'client';
export const DETAILS = { table: 'client_field', owner: 'client_id', text: 'value_txt' };

export function hasDetails(schema: Schema): boolean {
  return ['id', 'field_id', DETAILS.owner, DETAILS.text].every((name) => hasColumn(schema, DETAILS.table, name));
}

/** The first detail that each of these customers has filled in, by id. */
export async function firstDetails({ db }: Store, ids: readonly string[]): Promise<Map<string, string>> {
  const details = new Map<string, string>();
  for (const some of chunk(ids, BATCH_ROWS)) {
    const rows = await db.rows<{ id: unknown; text: string }>(sql`
      SELECT client_id AS id, LEFT(value_txt, 255) AS text FROM {DBNICK}_client_field
      WHERE client_id IN (${list(some.map((id) => raw(literal(id))))}) AND value_txt <> '' ORDER BY field_id DESC`);
    for (const { id, text } of rows) details.set(String(id), text);
  }
  return details;
}
