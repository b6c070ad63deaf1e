import { sumBy } from 'es-toolkit';
import type { Answer, Crash, Verdict } from '../../../shared/call/outcome.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import type { Lines } from '../php/worker/jsonl.ts';
import type { Ending, ModuleAnswer } from '../php/worker/protocol.ts';
import type { Halt } from '../sql/session.ts';
import { sentences } from './texts.ts';

export type Reply = (Answer | Crash) & { verdict: Verdict };

/** One word, since it becomes part of a file's name. */
const TABLE_NAME = /^[\p{L}\p{N}_-]{1,64}$/u;
/** The agent's view adds these itself. */
const RESERVED_KEYS = new Set(['time', 'written', 'rehearsed', 'waiting', 'warning']);

export function refusal(verdict: Verdict, message: string): Reply {
  return { kind: 'answer', verdict, result: false, message, detail: '{}', tables: [], files: '[]', extra: [] };
}

export function crash(text: string, verdict: Verdict = 'crashed'): Reply {
  return { kind: 'crash', verdict, text };
}

function fromAnswer(name: string, answer: ModuleAnswer, lastLargeSelect?: Lines): Reply {
  const misnamed = answer.tables.find((table) => !TABLE_NAME.test(table.name));
  if (misnamed)
    return crash(`${name} failed: the table name [${misnamed.name.slice(0, 100)}] of its answer is not one word`);
  const tables = answer.tables.map(({ name, lines }) => ({ name, ...(lines ?? (lastLargeSelect as Lines)) }));
  if (sumBy(tables, ({ jsonl }) => jsonl.length) > limits.answerBytes)
    return crash(
      `${name} failed: the answer's tables come to more than ${inMegabytes(limits.answerBytes)}; read them in pages`,
    );
  return {
    ...answer,
    tables,
    verdict: answer.result ? 'done' : 'module_refused',
    files: answer.files ?? '[]',
    extra: answer.extra.map(([key, json]) => [RESERVED_KEYS.has(key) ? `module_${key}` : key, json]),
  };
}

/** How a module ended, as the agent is told. `name` is `UNIT\Command`. */
export function replyOf(name: string, end: Ending['end'], lastLargeSelect?: Lines): Reply {
  switch (end.kind) {
    case 'answer':
      return fromAnswer(name, end, lastLargeSelect);
    case 'no_function':
      return crash(`Function not found! [${name}]`);
    case 'no_result':
      return crash(`${name} answered without result`);
    case 'failed': {
      const [place] = end.stack;
      return crash(`${name} failed: ${end.message}${place ? ` in units/${place.file}:${place.line}` : ''}`);
    }
  }
}

/** Why Toolroom itself ended a call. */
export function haltReply(name: string, { verdict, message }: Halt): Reply {
  if (verdict === 'crashed') return crash(`${name} failed: ${message}`);
  if (verdict === 'not_rehearsable')
    return refusal(
      verdict,
      `This call cannot be rehearsed: ${message}. Nothing was written; only a real run can do it`,
    );
  if (verdict === 'not_read_only')
    return refusal(
      verdict,
      `This call may only read, and ${message}. Nothing was written; a change takes tool_run, and a key that may write`,
    );
  return refusal(verdict, message);
}

/** The same reply with one more sentence. */
export function withRemark<R extends Answer | Crash>(reply: R, remark: string): R {
  return reply.kind === 'crash'
    ? { ...reply, text: sentences([reply.text, remark]) }
    : { ...reply, message: sentences([reply.message, remark]) };
}
