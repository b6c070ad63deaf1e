// The editor holds either statements with `;` between them, or a pool of steps as JSON.
import { SQL_EXECUTE, SQL_SELECT } from '../../../../shared/api/queries.ts';
import type { Answer, AnswerTable, Outcome, QueryReport } from '../../../../shared/call/outcome.ts';
import { isRecord } from '../../../../shared/registry/fields.ts';
import { indentJson } from '../../../../shared/util/exactJson.ts';

type Step = Record<string, unknown>;

const QUOTED_OR_COMMENT = /'(?:[^'\\]|\\[\s\S])*'|"(?:[^"\\]|\\[\s\S])*"|`[^`]*`|(?:--(?=\s|$)|#).*|\/\*[\s\S]*?\*\//g;
const READING = /^\s*(\(|(SELECT|SHOW|DESC|DESCRIBE|EXPLAIN)\b|WITH\b(?!.*\b(UPDATE|DELETE)\b))/is;

/** This only sorts the statements. The store checks each, and refuses a write that came as a read. */
function stepsOfSql(text: string, big: boolean): Step[] {
  const outline = text.replace(QUOTED_OR_COMMENT, (found) => (/^['"`]/.test(found) ? '?' : ' ').repeat(found.length));
  return [...outline.matchAll(/[^;]+/g)]
    .filter(([words]) => words.trim() !== '')
    .map(({ 0: words, index }) => {
      const sql = text.slice(index, index + words.length).trim();
      return READING.test(words) ? { do: 'select', sql, ...(big && { big }) } : { do: 'modify', sql };
    });
}

function stepsOfJson(params: string): Step[] | undefined {
  try {
    const { pool } = JSON.parse(params);
    return Array.isArray(pool) && pool.every(isRecord) ? pool : undefined;
  } catch {
    return undefined;
  }
}

export function isJson(text: string): boolean {
  return /^\s*[{[]/.test(text);
}

/** The call that an agent would make for the editor's text. */
export function callOfText(text: string, big: boolean): { command: string; params: string } {
  const json = text.trimStart().startsWith('[') ? `{"pool":${text}}` : text;
  const params = isJson(text) ? json : JSON.stringify({ pool: stepsOfSql(text, big) });
  const writes = stepsOfJson(params)?.some((step) => step.do !== 'select' && step.do !== 'dependent');
  return { command: writes ? SQL_EXECUTE : SQL_SELECT, params };
}

/** The editor's text for a call: plain SQL where that would send the same steps. Undefined for one that was cut. */
export function textOfCall(params: string): string | undefined {
  const steps = stepsOfJson(params);
  if (!steps) return undefined;
  const text = steps.map(({ sql }) => sql).join(';\n');
  return JSON.stringify(stepsOfSql(text, false)) === JSON.stringify(steps) ? text : indentJson(params);
}

function reportedSteps({ detail }: Answer): QueryReport['steps'] {
  return (JSON.parse(detail) as Partial<QueryReport> | null)?.steps ?? [];
}

/** An answer's tables for the grid. A pool of SQL has its few rows inside its steps. */
export function tablesOf(outcome: Outcome): AnswerTable[] {
  if (outcome.kind !== 'answer') return [];
  if (outcome.unit !== '') return outcome.tables;
  return reportedSteps(outcome).flatMap(({ num, table, data }) => {
    if (!Array.isArray(data)) return outcome.tables.filter(({ name }) => name === table);
    const lines = data.map((row) => `${JSON.stringify(row)}\n`).join('');
    return { name: `step${num}`, rows: data.length, jsonl: new TextEncoder().encode(lines) };
  });
}

export function hiddenColumnsOf(outcome: Outcome): string[] {
  if (outcome.kind !== 'answer' || outcome.unit !== '') return [];
  return [...new Set(reportedSteps(outcome).flatMap(({ hidden = [] }) => hidden as string[]))];
}
