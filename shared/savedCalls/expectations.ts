import type { Answer, Outcome, Rehearsal } from '../call/outcome.ts';
import { compareDigits, isExactNumber, isExactObject, parseExact, writeExact } from '../util/exactJson.ts';
import type { Expectation } from './format.ts';

const SHOWN_CHARACTERS = 200;
const CHANGE_KINDS = ['added', 'changed', 'removed'] as const;

function shown(value: unknown): string {
  const text = value === undefined ? 'nothing' : writeExact(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

function miss(path: string, wanted: unknown, found: unknown): string {
  return `${path}: expected ${shown(wanted)}, got ${shown(found)}`;
}

function detailMisses(path: string, wanted: unknown, found: unknown): string[] {
  if (isExactObject(wanted) && isExactObject(found)) {
    return Object.entries(wanted).flatMap(([key, value]) =>
      detailMisses(`${path}.${key}`, value, Object.hasOwn(found, key) ? found[key] : undefined),
    );
  }
  if (Array.isArray(wanted) && Array.isArray(found) && wanted.length === found.length)
    return wanted.flatMap((value, index) => detailMisses(`${path}.${index}`, value, found[index]));
  const areNumbers = isExactNumber(wanted) && isExactNumber(found);
  return (areNumbers ? compareDigits(String(wanted), String(found)) === 0 : wanted === found)
    ? []
    : [miss(path, wanted, found)];
}

function rowMisses(wanted: NonNullable<Expectation['rows']>, answer: Answer): string[] {
  return Object.entries(wanted).flatMap(([name, count]) => {
    const rows = answer.tables.find((table) => table.name === name)?.rows;
    const { min = 0, max = Number.POSITIVE_INFINITY } = typeof count === 'number' ? { min: count, max: count } : count;
    return rows !== undefined && min <= rows && rows <= max ? [] : miss(`rows.${name}`, count, rows);
  });
}

/** What a rehearsal would write, as an expectation spells it. */
export function changesOf(rehearsal: Rehearsal): NonNullable<Expectation['changes']> {
  const tables = rehearsal.tables.map((table) => {
    const counts = CHANGE_KINDS.filter((kind) => table[kind] > 0).map((kind) => [kind, table[kind]] as const);
    return [table.table, counts] as const;
  });
  return Object.fromEntries(
    tables.filter(([, counts]) => counts.length > 0).map(([name, counts]) => [name, Object.fromEntries(counts)]),
  );
}

function changeMisses(wanted: NonNullable<Expectation['changes']>, rehearsal: Rehearsal): string[] {
  const found = changesOf(rehearsal);
  return Object.keys({ ...wanted, ...found })
    .filter((table) => CHANGE_KINDS.some((kind) => (wanted[table]?.[kind] ?? 0) !== (found[table]?.[kind] ?? 0)))
    .map((table) => miss(`changes.${table}`, wanted[table], found[table]));
}

/** Each way in which the outcome is not what was expected. */
export function unmetExpectations(expect: Expectation, outcome: Outcome): string[] {
  // Neither says what the command would have answered, so they must not pass for an expected refusal.
  if (outcome.kind === 'crash') return [outcome.text];
  if (outcome.verdict === 'not_rehearsable') return [outcome.message];
  if (outcome.result !== expect.result) return [`${miss('result', expect.result, outcome.result)}: ${outcome.message}`];
  const { message = '', detail, rows = {}, changes } = expect;
  return [
    ...(outcome.message.includes(message) ? [] : [miss('message', message, outcome.message)]),
    ...(detail ? detailMisses('detail', detail, parseExact(outcome.detail)) : []),
    ...rowMisses(rows, outcome),
    ...(changes && outcome.rehearsal ? changeMisses(changes, outcome.rehearsal) : []),
  ];
}
