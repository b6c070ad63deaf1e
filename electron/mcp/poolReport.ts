import { sortBy, sumBy } from 'es-toolkit';
import { answerMembers, succeeded } from '../../shared/call/agentView.ts';
import type { Outcome } from '../../shared/call/outcome.ts';
import { groupBy } from '../../shared/registry/tree.ts';
import { type CallContext, placeTables, viewOf } from '../client/agentCall.ts';
import { bytesOfText, startOf } from './answerSize.ts';

/** A report up to this size has every step. */
const WHOLE_BYTES = 16_000;
const SHORTENED_BYTES = 4000;
const STEP_BYTES = 1500;
const MESSAGE_BYTES = 600;

/** `short` stands in for `whole` where that is long. Steps with the same `news` are alike. */
export type StepReport = { whole: string; short: string; news: string; outcome: Outcome };

type Asked = { name?: string; unit?: string; command?: string; into?: string };

export async function reportStep(context: CallContext, ended: Outcome, step: Asked, num: number): Promise<StepReport> {
  const { name = '', unit = ended.unit, command = ended.command, into } = step;
  const { outcome, view } = await viewOf(context, ended, {
    into,
    filePrefix: `step${num}.`,
    tripMs: ended.time.server,
  });
  const head = { num, name, unit, command };
  const message = outcome.kind === 'crash' ? outcome.text : outcome.message;
  const [result, warning] = [succeeded(outcome), outcome.afterWriteError];
  return {
    whole: `${JSON.stringify(head).slice(0, -1)},${answerMembers(outcome, view)}}`,
    short: JSON.stringify({ ...head, result, message: startOf(message, MESSAGE_BYTES), warning, cut: true }),
    news: JSON.stringify([outcome.unit, outcome.command, result, message, warning, outcome.changedTables]),
    outcome,
  };
}

/** The first step of each kind while there is room, and the last, which says why a pool stopped. */
function differing(reports: readonly StepReport[]): string[] {
  const numbered = reports.map((report, at) => ({ ...report, at }));
  const kinds = [...groupBy(numbered.slice(0, -1), ({ news }) => news).values(), numbered.slice(-1)];
  const firsts = kinds.flatMap(([first, ...others]) => {
    if (!first) return [];
    const text = bytesOfText(first.whole) > STEP_BYTES ? first.short : first.whole;
    const rank = first.at === reports.length - 1 ? 0 : first.outcome.afterWriteError ? 1 : 2;
    return { at: first.at, rank, text: others.length > 0 ? `${text.slice(0, -1)},"alike":${others.length}}` : text };
  });
  let room = SHORTENED_BYTES;
  const shown = sortBy(firsts, ['rank']).filter(({ text, rank }) => {
    room -= bytesOfText(text);
    return room >= 0 || rank === 0;
  });
  return sortBy(shown, ['at']).map(({ text }) => text);
}

/** A long report shrinks to its totals and the steps that differ. All of them go into a table. */
export async function fitReports(
  context: CallContext,
  reports: readonly StepReport[],
): Promise<{ shown: string[]; more?: object }> {
  const all = reports.map(({ whole }) => whole);
  if (sumBy(all, (whole) => Buffer.byteLength(whole) + 1) <= WHOLE_BYTES) return { shown: all };
  const table = { name: 'steps', rows: all.length, jsonl: Buffer.from(`${all.join('\n')}\n`) };
  const placeOf = await placeTables(context, [table], { fileName: () => 'pool.steps.jsonl' }).catch(() => undefined);
  const note =
    'Only some steps are shown; alike counts the later ones with the same command and message. The table steps holds every answer whole.';
  const totals = { steps: reports.length, succeeded: reports.filter(({ outcome }) => succeeded(outcome)).length };
  return {
    shown: differing(reports),
    more: { totals, note, tables: { steps: { rows: table.rows, ...placeOf?.(table) } } },
  };
}
