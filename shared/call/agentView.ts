import { commandAddress } from '../registry/registry.ts';
import { MASK } from '../util/secrets.ts';
import { sendsOf, sentWarning, withoutSends } from '../web/requests.ts';
import type { ChangedRow, Changes } from '../writes/changes.ts';
import { changesForAgent } from '../writes/forAgent.ts';
import { hasUnseenTriggers, withoutUnseenTriggers } from '../writes/unseenTriggers.ts';
import type { Answer, AnswerTable, Effects, Outcome, QueryReport, Rehearsal } from './outcome.ts';

// Both Node and browsers have it, but this folder is compiled with the types of neither.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

const HEAD_ROWS = 3;
const HEAD_CHARACTERS = 300;
const SUMMARY_CHARACTERS = 160;
const NEWLINE = 10;

export const TRIGGERS_DOUBT =
  'If these tables have triggers, their work has no record: the database login lacks the TRIGGER privilege, and cannot see them.';

/** Where a table's rows are: in a file on the caller's computer, or with a `call` that `tool_rows` reads. */
export type TablePlace = { file?: string; call?: string; job?: string; job_rows?: number };

export type ViewContext = { placeOf: (table: AnswerTable) => TablePlace; tripMs: number };

export function tableFileName(outcome: Pick<Outcome, 'unit' | 'command'>, table: string): string {
  return `${commandAddress(outcome.unit, outcome.command)}.${table}.jsonl`;
}

function cut(text: string): string {
  return text.length > HEAD_CHARACTERS ? [...text].slice(0, HEAD_CHARACTERS).join('') : text;
}

function headOf({ jsonl }: AnswerTable): string[] {
  const head: string[] = [];
  for (let start = 0; start < jsonl.length && head.length < HEAD_ROWS; ) {
    const end = jsonl.indexOf(NEWLINE, start);
    // A character takes four bytes at most, so the rest of a long row need not be decoded.
    const text = new TextDecoder().decode(jsonl.subarray(start, Math.min(end, start + HEAD_CHARACTERS * 4)));
    head.push(cut(text));
    start = end + 1;
  }
  return head;
}

/** A changed row by its first column, and each value that differs as `[before, after]`. */
function changeOf({ before, after }: ChangedRow): object {
  const entries = Object.entries(before).flatMap(([column, value], at): [string, unknown][] => {
    if (value !== after[column] || (value === MASK && at > 0)) return [[column, [value, after[column]]]];
    return at === 0 ? [[column, value]] : [];
  });
  return Object.fromEntries(entries);
}

function noteOnRecord(changes: Changes): string | undefined {
  if (changes.unrecorded && withoutUnseenTriggers(changes).unrecorded)
    return `This call cannot be fully undone: nothing is recorded of ${changes.unrecorded.join(', ')}.`;
  return hasUnseenTriggers(changes) ? TRIGGERS_DOUBT : undefined;
}

/** A module that refuses after its send, as on a timeout, must not look safe to call again. */
function noteOn(changes: Changes): string | undefined {
  const sends = sendsOf(changes);
  const notes = [sends.length > 0 && `It sent ${sentWarning(sends)}.`, noteOnRecord(withoutSends(changes))];
  return notes.filter(Boolean).join(' ') || undefined;
}

/** Counts, and a head like a table's, so that the text does not grow with the rows. */
export function changesView(changes: Rehearsal): object {
  const { tables, files, isCountsOnlyForAgent } = changesForAgent(changes);
  const head = (rows: readonly object[]): string[] | undefined =>
    rows.length > 0 ? rows.slice(0, HEAD_ROWS).map((row) => cut(JSON.stringify(row))) : undefined;
  return {
    tables: tables.map(({ rows, ...counts }) => {
      if (!rows || isCountsOnlyForAgent) return counts;
      return {
        ...counts,
        head: { added: head(rows.added), changed: head(rows.changed.map(changeOf)), removed: head(rows.removed) },
      };
    }),
    files: { written: files.written, removed: files.removed },
    note: noteOn(changes),
  };
}

/** The keys that tell an agent what its call or pool did to the store. Each is undefined where it does not apply. */
export function effectsView({ written, rehearsal, waiting, afterWriteError }: Effects): Record<string, unknown> {
  const note = 'This was a rehearsal: nothing was written.';
  return {
    written: written && { call: written.call, ...changesView(written) },
    rehearsed: rehearsal && Object.assign({ note }, changesView(rehearsal), { note }),
    waiting: waiting && { request: waiting.request, ...(waiting.changes && changesView(waiting.changes)) },
    warning: afterWriteError,
  };
}

/** The members of the agent's JSON object, without its braces, so that a pool can add its own. */
export function answerMembers(outcome: Outcome, { placeOf, tripMs }: ViewContext): string {
  if (outcome.kind === 'crash') return `"result":false,"message":${JSON.stringify(outcome.text)}`;
  const tables = outcome.tables.map((table) => {
    const { file, call, ...job } = placeOf(table);
    const place = table.rows > 0 && { file, call };
    return `${JSON.stringify(table.name)}:${JSON.stringify({ rows: table.rows, ...place, head: headOf(table), ...job })}`;
  });
  const { server, module, sql, sql_ms } = outcome.time;
  const members: (readonly [string, string | undefined])[] = [
    ['result', String(outcome.result)],
    ['message', JSON.stringify(outcome.message)],
    ['detail', outcome.detail],
    ['tables', `{${tables.join(',')}}`],
    ['files', outcome.files],
    ...outcome.extra,
    ['rows_source', JSON.stringify(outcome.source)],
    ...Object.entries(effectsView(outcome)).map(([key, value]) => [key, JSON.stringify(value)] as const),
    ['time', JSON.stringify({ server, module, trip: Math.round(tripMs), sql, sql_ms })],
  ];
  return members.flatMap(([key, json]) => (json === undefined ? [] : `${JSON.stringify(key)}:${json}`)).join(',');
}

/** The answer of a pool of SQL steps. */
function queryView(outcome: Outcome & Answer, { placeOf }: ViewContext): string {
  const { steps = [], ...rest } = JSON.parse(outcome.detail) as Partial<QueryReport>;
  return JSON.stringify({
    ok: outcome.result,
    message: outcome.message || undefined,
    steps: steps.map((step) => {
      const table = outcome.tables.find(({ name }) => name === step.table);
      return table ? { ...step, ...placeOf(table), head: headOf(table) } : step;
    }),
    ...rest,
    changed: [...new Set([...outcome.changedTables, ...(rest.changed ?? [])])],
    ...effectsView(outcome),
    ms: outcome.time.server,
  });
}

/** Exactly what the agent reads of a call. Every door renders it here, so they cannot differ. */
export function agentView(outcome: Outcome, context: ViewContext): string {
  if (outcome.kind === 'answer' && outcome.unit === '') return queryView(outcome, context);
  if (outcome.kind === 'answer') return `{${answerMembers(outcome, context)}}`;
  return outcome.rehearsal ? `${outcome.text}\nThis was a rehearsal: nothing was written.` : outcome.text;
}

export function succeeded(outcome: Outcome): boolean {
  return outcome.kind === 'answer' && outcome.result;
}

/** What `tool_list` carries of a tool's description: its first sentence, cut at a phrase's end if it is long. */
export function summaryOf(description: string): string {
  const text = description
    .trim()
    .slice(0, SUMMARY_CHARACTERS * 4)
    .replace(/\s+/g, ' ');
  const sentence = /^.*?(?<!\be\.g|\bi\.e)[.!?](?= |$)/.exec(text)?.[0] ?? text;
  const characters = [...sentence];
  if (characters.length <= SUMMARY_CHARACTERS) return sentence;
  const room = characters.slice(0, SUMMARY_CHARACTERS - 1).join('');
  const phrase = /^.{60,}(?=[,;:] | [-–—] )/.exec(room) ?? /^.{60,}(?= )/.exec(room);
  return `${phrase?.[0] ?? room}…`;
}

/** A rough count that needs no tokenizer: four ASCII characters to a token, or two of any other script. */
export function estimateTokens(text: string): number {
  const ascii = text.replace(/[^ -~\s]/g, '').length;
  return Math.ceil(ascii / 4 + (text.length - ascii) / 2);
}
