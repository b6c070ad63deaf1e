import { z } from 'zod';
import { isExactObject, parseExact, writeExact } from '../../shared/util/exactJson.ts';
import { didYouMean } from '../../shared/util/nearest.ts';
import { Refusal, refuse } from '../../shared/util/refusal.ts';
import type { CallContext } from '../client/agentCall.ts';
import type { RowStretch } from '../client/keptRows.ts';
import { bytesOf, PAGE_BYTES, startOf } from './answerSize.ts';

const NEWLINE = 10;
const MOST_ROWS = 1000;

const count = z.int().nonnegative().optional();

export const rowsArguments = z.strictObject({
  call: z.string({ error: 'call is required - each table of an answer names it.' }).max(100),
  table: z.string({ error: "table is required - a name under the answer's tables." }).max(200),
  offset: count,
  limit: count,
  columns: z.array(z.string()).max(1000).optional(),
  from: count.describe('next_from of a row that came in parts'),
});

type Wanted = z.infer<typeof rowsArguments>;
type AnswerRow = Record<string, unknown>;

function* rowsIn({ jsonl, skip }: RowStretch): Generator<AnswerRow> {
  for (let line = 0, start = 0, end = jsonl.indexOf(NEWLINE); end >= 0; line++) {
    if (line >= skip) {
      const row = parseExact(jsonl.toString('utf8', start, end), 'lastWins');
      yield isExactObject(row) ? row : { value: row };
    }
    start = end + 1;
    end = jsonl.indexOf(NEWLINE, start);
  }
}

function only(row: AnswerRow, columns: readonly string[] | undefined): AnswerRow {
  return columns ? Object.fromEntries(Object.entries(row).filter(([name]) => columns.includes(name))) : row;
}

/** A row too long for a page comes as pieces of its JSON text. */
function partOf(row: AnswerRow, from: number): object {
  const text = writeExact(row);
  const part = startOf(text.slice(from), PAGE_BYTES);
  return { from, part, next_from: from + part.length < text.length ? from + part.length : undefined };
}

/** Takes rows while the page has room. */
function fill(rows: Iterable<AnswerRow>, { columns: wanted, limit }: Wanted): { columns: string[]; rows: unknown[][] } {
  const taken: AnswerRow[] = [];
  const seen = new Set<string>();
  let columns = new Set(wanted);
  let [values, bytes] = [0, 0];
  for (const whole of rows) {
    const row = only(whole, wanted);
    const widened = new Set([...columns, ...Object.keys(row)]);
    for (const name of Object.keys(whole)) seen.add(name);
    values += Object.keys(row).length;
    bytes += bytesOf(Object.values(row));
    const gaps = (widened.size * (taken.length + 1) - values) * 'null,'.length;
    if (bytes + gaps + bytesOf([...widened]) > PAGE_BYTES) break;
    columns = widened;
    if (taken.push(row) >= Math.min(limit || MOST_ROWS, MOST_ROWS)) break;
  }
  const unknown = wanted?.find((name) => seen.size > 0 && !seen.has(name));
  if (unknown !== undefined) {
    const known = [...seen];
    refuse(
      `These rows have no column [${unknown.slice(0, 100)}] - ${didYouMean(unknown, known)}they have: ${known.join(', ').slice(0, 2000)}.`,
    );
  }
  const names = [...columns];
  return {
    columns: names,
    rows: taken.map((row) => names.map((name) => (Object.hasOwn(row, name) ? row[name] : null))),
  };
}

export async function rowPage({ rows: kept }: CallContext, wanted: Wanted): Promise<string> {
  const { call, table, offset = 0, from = 0 } = wanted;
  const stretch = await kept?.read(call, table, offset);
  if (!stretch) {
    throw new Refusal(
      'not_found',
      `No table [${table}] of a call [${call}] of yours is kept - take both names from one answer. Rows are kept for a day; after that, read them anew.`,
    );
  }
  const { total } = stretch;
  const nextAfter = (taken: number): number | undefined => (offset + taken < total ? offset + taken : undefined);
  const page = fill(rowsIn(stretch), wanted);
  const [first] = page.rows.length === 0 ? rowsIn(stretch) : [];
  if (!first) return writeExact({ total, offset, ...page, next_offset: nextAfter(page.rows.length) });
  const note = 'This row is too long for a page. Join the parts to get its JSON, or name fewer columns.';
  return JSON.stringify({
    total,
    offset,
    ...partOf(only(first, wanted.columns), from),
    next_offset: nextAfter(1),
    note,
  });
}
