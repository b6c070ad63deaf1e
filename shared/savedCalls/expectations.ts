import { pick, pickBy } from 'es-toolkit';
import type { Answer, Outcome, Rehearsal } from '../call/outcome.ts';
import { compareDigits, isExactNumber, isExactObject, parseExact, writeExact } from '../util/exactJson.ts';
import type { Expectation } from './format.ts';

const SHOWN_CHARACTERS = 200;
const CHANGE_KINDS = ['added', 'changed', 'removed'] as const;

function shown(value: unknown): string {
  const text = value === undefined ? 'nothing' : writeExact(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

function mismatch(path: string, wanted: unknown, found: unknown): string {
  return `${path}: expected ${shown(wanted)}, got ${shown(found)}`;
}

function detailMismatches(path: string, wanted: unknown, found: unknown): string[] {
  if (isExactObject(wanted) && isExactObject(found)) {
    return Object.entries(wanted).flatMap(([key, value]) =>
      detailMismatches(`${path}.${key}`, value, Object.hasOwn(found, key) ? found[key] : undefined),
    );
  }
  if (Array.isArray(wanted) && Array.isArray(found) && wanted.length === found.length)
    return wanted.flatMap((value, index) => detailMismatches(`${path}.${index}`, value, found[index]));
  const areNumbers = isExactNumber(wanted) && isExactNumber(found);
  return (areNumbers ? compareDigits(String(wanted), String(found)) === 0 : wanted === found)
    ? []
    : [mismatch(path, wanted, found)];
}

function rowMismatches(wanted: NonNullable<Expectation['rows']>, answer: Answer): string[] {
  return Object.entries(wanted).flatMap(([name, count]) => {
    const rows = answer.tables.find((table) => table.name === name)?.rows;
    const { min = 0, max = Number.POSITIVE_INFINITY } = typeof count === 'number' ? { min: count, max: count } : count;
    return rows !== undefined && min <= rows && rows <= max ? [] : mismatch(`rows.${name}`, count, rows);
  });
}

/** What a rehearsal would write, as an expectation spells it. */
export function changesOf(rehearsal: Rehearsal): NonNullable<Expectation['changes']> {
  return Object.fromEntries(
    rehearsal.tables
      .filter((table) => CHANGE_KINDS.some((kind) => table[kind] > 0))
      .map((table) => [table.table, pickBy(pick(table, CHANGE_KINDS), (count) => count > 0)]),
  );
}

function changeMismatches(wanted: NonNullable<Expectation['changes']>, rehearsal: Rehearsal): string[] {
  const found = changesOf(rehearsal);
  return Object.keys({ ...wanted, ...found })
    .filter((table) => CHANGE_KINDS.some((kind) => (wanted[table]?.[kind] ?? 0) !== (found[table]?.[kind] ?? 0)))
    .map((table) => mismatch(`changes.${table}`, wanted[table], found[table]));
}

/** Each way in which the outcome is not what was expected. */
export function unmetExpectations(expect: Expectation, outcome: Outcome): string[] {
  // Neither says what the command would have answered, so they must not pass for an expected refusal.
  if (outcome.kind === 'crash') return [outcome.text];
  if (outcome.verdict === 'not_rehearsable') return [outcome.message];
  if (outcome.result !== expect.result)
    return [`${mismatch('result', expect.result, outcome.result)}: ${outcome.message}`];
  const { message = '', detail, rows = {}, changes } = expect;
  return [
    ...(outcome.message.includes(message) ? [] : [mismatch('message', message, outcome.message)]),
    ...(detail ? detailMismatches('detail', detail, parseExact(outcome.detail)) : []),
    ...rowMismatches(rows, outcome),
    ...(changes && outcome.rehearsal ? changeMismatches(changes, outcome.rehearsal) : []),
  ];
}
