import { attempt, omit } from 'es-toolkit';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { DeclaredField } from '../../../shared/call/checkFields.ts';
import type { AnswerTable, Outcome } from '../../../shared/call/outcome.ts';
import { isRecord, parseFieldType } from '../../../shared/registry/fields.ts';
import type { RowsSource } from '../../../shared/sheets/mapping.ts';
import { say } from '../../../shared/sheets/wordings.ts';
import { isExactObject, parseExact, withMembers, writeExact } from '../../../shared/util/exactJson.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { inWorker } from './inWorker.ts';

const PASSED_OVER = 'passed_over';

export function fieldFor(fields: readonly DeclaredField[], named: string | undefined): string {
  const names = fields.filter(({ type }) => parseFieldType(type)?.base === 'jsonl').map(({ name }) => name);
  const field = named ?? (names.length === 1 ? names[0] : undefined);
  if (field !== undefined && names.includes(field)) return field;
  throw new Refusal('invalid', say.whichField(names));
}

export function requireNotTyped(typed: Record<string, unknown>, field: string): void {
  if (Object.hasOwn(typed, field) && typed[field] !== null) throw new Refusal('invalid', say.givenTwice(field));
}

/** The call with the file's rows in its field. From here on it is like any other call, and needs the file no more. */
export async function withFileRows(
  request: CallRequest,
  source: RowsSource,
  fields: readonly DeclaredField[],
  signal?: AbortSignal,
): Promise<CallRequest> {
  const field = fieldFor(fields, source.field);
  const [, typed] = attempt(() => JSON.parse(request.params));
  // The engine says what is wrong with them.
  if (!isRecord(typed)) return request;
  requireNotTyped(typed, field);
  const { json, currencies, ...read } = await inWorker('rows', source, signal);
  if (read.report.rows === 0) throw new Refusal('invalid', say.noRows(read.passedOver.split('\n', 3).join(' ')));
  const shown = JSON.stringify({ ...omit(source, ['content']), field });
  const named = Object.entries(currencies)
    .map(([key, currency]) => [`${key}_currency`, JSON.stringify(currency)] as const)
    .filter(([name]) => fields.some((declared) => declared.name === name) && (typed[name] ?? '') === '');
  return {
    ...request,
    params: withMembers(request.params, [...named, [field, json]]),
    fromFile: { ...read, shownParams: withMembers(request.params, [...named, ['rows_source', shown]]) },
  };
}

function withFileNumbers(table: AnswerTable, rowNumbers: readonly number[]): AnswerTable {
  const bytes = Buffer.from(table.jsonl.buffer, table.jsonl.byteOffset, table.jsonl.length);
  if (!bytes.includes('"row":')) return table;
  const renumber = (line: string): string => {
    // Most lines begin with it, and need not be parsed.
    const [start, first] = /^\{"row":"?(\d+)"?(?=[,}])/.exec(line) ?? [];
    if (start) return `{"row":${rowNumbers[Number(first) - 1] ?? first}${line.slice(start.length)}`;
    const cells = line.includes('"row":') && parseExact(line, 'lastWins');
    const row = isExactObject(cells) && rowNumbers[Number(String(cells.row)) - 1];
    return row ? writeExact({ ...cells, row }) : line;
  };
  return { ...table, jsonl: Buffer.from(bytes.toString().split('\n').map(renumber).join('\n')) };
}

/** Says what was taken from the file and what was passed over, and turns each `row` of the tables into the file's own. */
export function withFileReport(outcome: Outcome, { fromFile }: CallRequest): Outcome {
  if (!fromFile || outcome.kind === 'crash') return outcome;
  const { report, rowNumbers, passedOver } = fromFile;
  const tables = outcome.tables.map((table) => withFileNumbers(table, rowNumbers));
  if (passedOver !== '') {
    const name = tables.some((table) => table.name === PASSED_OVER) ? `${PASSED_OVER}_in_file` : PASSED_OVER;
    tables.push({ name, rows: passedOver.split('\n').length - 1, jsonl: Buffer.from(passedOver) });
  }
  return { ...outcome, tables, source: report };
}
