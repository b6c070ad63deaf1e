import { z } from 'zod';
import type { RequestStatus } from '../../shared/api/approvals.ts';
import { replyOf } from '../client/agentCall.ts';
import { undoView } from '../client/undoView.ts';
import { type StoreTool, storeTool } from './mcpTool.ts';
import { poolReply } from './pool.ts';

function undecided({ id, state, decidedBy, reason }: RequestStatus): object {
  const messages: Record<RequestStatus['state'], string> = {
    waiting: 'Still waiting for a person to approve it. Tell the person, and ask again later. Do not repeat the call.',
    approved: 'It was approved and has run. Its answer is no longer kept: see Activity.',
    failed: 'It was approved, and did not succeed. Its answer is no longer kept: see Activity.',
    revoked: 'The key that asked for it was revoked, and nothing was written.',
    declined: `${decidedBy} declined it, and nothing was written.${reason ? ` Their reason: ${reason}` : ''}`,
    expired: 'Nobody decided it in time, and nothing was written. Ask the person before you call again.',
  };
  return { result: false, state, message: messages[state], waiting: state === 'waiting' ? { request: id } : undefined };
}

export const writeTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_undo',
    description: 'Takes back what a call wrote, unless later work conflicts.',
    input: z.strictObject({
      call: z.int({ error: "call is required - the number under written in the call's answer." }).positive(),
      rehearse: z.boolean().optional(),
    }),
    rights: ['followCalls'],
    effect: 'writes',
    async run({ client }, { call, rehearse }) {
      const undo = await client.call('undo.run', { of: [call], rehearse });
      return { text: JSON.stringify(undoView(undo)), isError: undo.state === 'conflicts' };
    },
  }),
  storeTool({
    name: 'tool_status',
    description: 'Waits a little for the answer of a call that needs approval.',
    input: z.strictObject({
      request: z.int({ error: "request is required - the number under waiting in the call's answer." }).positive(),
    }),
    rights: ['followCalls'],
    effect: 'reads',
    async run(context, { request }) {
      const status = await context.client.call('approvals.status', { id: request });
      if (status.undo) return { text: JSON.stringify(undoView(status.undo)), isError: status.state === 'failed' };
      if (status.pool) return poolReply(context, status.pool, { tripMs: 0 });
      if (status.outcome) return replyOf(context, status.outcome, { tripMs: 0 });
      return { text: JSON.stringify(undecided(status)), isError: status.state !== 'waiting' };
    },
  }),
];
