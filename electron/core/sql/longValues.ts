import { Refusal } from '../../../shared/util/refusal.ts';
import { type Cell, isInexact, type TypedColumn } from './cells.ts';
import type { ModuleConnection, StatementResult } from './moduleConnection.ts';
import { type Edit, edited } from './references.ts';
import { keyword, tokensOf } from './tokens.ts';

/** Well under the smallest `max_allowed_packet` in use, even in hex. */
const PIECE_BYTES = 250_000;

/** Sends a statement that Toolroom wrote itself. Its long literals go ahead in pieces, so that it fits into a packet. */
export async function sendWithLongValues(connection: ModuleConnection, sql: string): Promise<StatementResult> {
  const tokens = sql.length > 2 * PIECE_BYTES ? [...tokensOf(sql)] : [];
  const edits: Edit[] = [];
  for (const [at, { kind, text, start, end }] of tokens.entries()) {
    if (kind !== 'string' || text.length < PIECE_BYTES / 10) continue;
    const isHex = keyword(tokens[at - 1]) === 'X';
    const introducer = isHex && keyword(tokens[at - 2]) === '_UTF8MB4' ? tokens[at - 2] : undefined;
    const bytes = Buffer.from(text.slice(1, -1).replaceAll("''", "'"), isHex ? 'hex' : 'utf8');
    const variable = `@toolroom_long_${edits.length}`;
    for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
      const piece = `X'${bytes.toString('hex', from, from + PIECE_BYTES)}'`;
      await connection.send(`SET ${variable} = ${from === 0 ? piece : `CONCAT(${variable}, ${piece})`}`);
    }
    const value = isHex && !introducer ? variable : `CONVERT(${variable} USING utf8mb4)`;
    edits.push({ start: introducer?.start ?? (isHex ? start - 1 : start), end, text: value });
  }
  return connection.send(edited(sql, edits));
}

/** Refuses a write whose old values could not be put back as they are. */
export function requireRestorable(
  table: string,
  columns: readonly TypedColumn[],
  rows: readonly (readonly Cell[])[],
  packetBytes: number,
): void {
  columns.forEach(({ name, kind, encoding }, at) => {
    if (kind !== 'long' && kind !== 'bytes') return;
    for (const row of rows) {
      const cell = row[at] ?? '';
      const bytes = cell.length * 3 < packetBytes ? 0 : Buffer.byteLength(cell, kind === 'bytes' ? 'hex' : 'utf8');
      if (!isInexact(cell) && bytes < packetBytes) continue;
      const why =
        encoding === 'json' && isInexact(cell)
          ? 'holds a decimal, a date or bytes inside JSON, which MySQL would read back as another type. Store them as plain JSON numbers or strings first'
          : "is longer than the database's max_allowed_packet. Raise that setting";
      throw new Refusal(
        'invalid',
        `this write was not sent, since it could not be undone exactly: ${table}.${name} ${why}`,
      );
    }
  });
}
