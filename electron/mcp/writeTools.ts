import { z } from 'zod';
import type { RequestStatus } from '../../shared/api/approvals.ts';
import { replyOf } from '../client/agentCall.ts';
import { type History, readHistory } from '../client/historyView.ts';
import { undoView } from '../client/undoView.ts';
import { bytesOf, firstThatFit, PAGE_BYTES } from './answerSize.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';
import { poolReply } from './pool.ts';

const thingId = z.union([z.string(), z.int()]);

/** Drops the oldest entries, and says how to go on, until the answer fits. */
function fitHistory(history: History): History {
  if ('calls' in history) {
    const calls = firstThatFit(history.calls, PAGE_BYTES);
    return { ...history, calls, before: calls.length < history.calls.length ? calls.at(-1)?.call : history.before };
  }
  const room = PAGE_BYTES / history.things.length;
  const things = history.things.map((thing) => {
    const entries = firstThatFit(thing.history, room - bytesOf({ ...thing, history: [] }));
    return {
      ...thing,
      history: entries,
      before: entries.length < thing.history.length ? entries.at(-1)?.call : thing.before,
    };
  });
  const fitting = firstThatFit(things, PAGE_BYTES);
  return { ...history, things: fitting, more: history.more || fitting.length < things.length || undefined };
}

function undecided({ id, state, decidedBy, reason, sent }: RequestStatus): object {
  const messages: Record<RequestStatus['state'], string> = {
    waiting: 'Still waiting for a person to approve it. Tell the person, and ask again later. Do not repeat the call.',
    approved: 'It was approved and has run. Its answer is no longer kept: see Activity.',
    failed: 'It was approved, and did not succeed. Some of its work may stay: see Activity before you repeat it.',
    revoked: 'The key that asked for it was revoked, and nothing was written.',
    declined: `${decidedBy} declined it, and nothing was written.${reason ? ` Their reason: ${reason}` : ''}`,
    expired: 'Nobody decided it in time, and nothing was written. Ask the person before you call again.',
  };
  const before = sent ? `Before it waited, it had sent ${sent.join(', ')}, which cannot be taken back. ` : '';
  return {
    result: false,
    state,
    message: before + messages[state],
    waiting: state === 'waiting' ? { request: id } : undefined,
  };
}

export const writeTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_undo',
    description: 'Takes back what a call wrote, unless later work conflicts.',
    input: z.strictObject({
      call: z.int({ error: "call is required - the number under written in the call's answer." }).positive(),
      only: z
        .array(z.strictObject({ table: z.string(), id: thingId }))
        .min(
          1,
          'only is empty, so nothing was undone. Name the things, or leave it out (or null) to undo the whole call.',
        )
        .optional(),
      rehearse: z.boolean().optional(),
    }),
    mayBeEmpty: ['only'],
    rights: ['followCalls'],
    effect: 'writes',
    async run({ client }, { call, only, rehearse }) {
      const undo = await client.call('undo.run', {
        of: [call],
        only: only?.map(({ table, id }) => ({ table, id: String(id) })),
        rehearse,
      });
      return { text: JSON.stringify(undoView(undo)), isError: undo.state === 'conflicts' };
    },
  }),
  storeTool({
    name: 'tool_history',
    description: 'Which calls changed a thing. Give find (name, article or number), table and id, or since (a date).',
    input: z.strictObject({
      find: z.string().optional(),
      table: z.string().optional(),
      id: thingId.optional(),
      since: z.string().optional(),
      before: z.int().positive().optional(),
    }),
    rights: ['followCalls'],
    effect: 'reads',
    run: async ({ client }, asked) => success(fitHistory(await readHistory(client, asked))),
  }),
  storeTool({
    name: 'tool_status',
    description: "Waits a little for a request's answer.",
    input: z.strictObject({
      request: z.int({ error: "request is required - the number under waiting in the call's answer." }).positive(),
    }),
    rights: ['followCalls'],
    effect: 'reads',
    async run(context, { request }) {
      const status = await context.client.call('approvals.status', { id: request });
      if (status.published) {
        const next = status.published.isGranted
          ? 'You can call it now.'
          : 'A command that you did not hold before works once the owner grants it.';
        return success({ result: true, state: status.state, message: `${status.decidedBy} published it. ${next}` });
      }
      if (status.scheduled)
        return success({ result: true, state: status.state, message: `${status.decidedBy} started the schedule.` });
      if (status.undo) return { text: JSON.stringify(undoView(status.undo)), isError: status.state === 'failed' };
      if (status.pool) return poolReply(context, status.pool, { tripMs: 0 });
      if (status.outcome) return replyOf(context, status.outcome, { tripMs: 0 });
      return { text: JSON.stringify(undecided(status)), isError: status.state !== 'waiting' };
    },
  }),
];
