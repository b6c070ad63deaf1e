import { z } from 'zod';
import { agentCall, callArguments } from '../client/agentCall.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';
import { poolArguments, runPool } from './pool.ts';
import { rowPage, rowsArguments } from './rowPage.ts';

export const listArguments = z.strictObject({
  find: z.string().max(500).optional(),
  unit: z.string().max(200).optional(),
});

/** With `find` it passes no gate but opens them, so `callTool` answers that itself. */
export const listTool = storeTool({
  name: 'tool_list',
  description:
    'Start here: find takes the task in plain words, and gives the best commands, their fields and a session code. With unit: that tool. With neither: all tools.',
  input: listArguments,
  rights: ['listTools'],
  effect: 'reads',
  async run({ client }, { unit }) {
    client.warmUp();
    return success(await client.call('tools.list', { unit }));
  },
});

export const storeTools: readonly StoreTool[] = [
  listTool,
  storeTool({
    name: 'tool_read',
    isOneCall: true,
    description: 'Runs a command that only reads; any write is refused.',
    input: callArguments.omit({ files: true, files_source: true, rows_source: true, rehearse: true }),
    rights: ['runTools'],
    effect: 'reads',
    run: (context, input) => agentCall(context, input, true),
  }),
  storeTool({
    name: 'tool_run',
    isOneCall: true,
    description: 'Runs a command.',
    input: callArguments,
    rights: ['runTools'],
    effect: 'writes',
    run: (context, input) => agentCall(context, input),
  }),
  storeTool({
    name: 'tool_rows',
    description: 'Reads a page of a table of an earlier answer.',
    input: rowsArguments,
    // Any tool's long answer leads here.
    rights: [],
    effect: 'reads',
    async run(context, input) {
      // Rows on disk are behind no API, so it is asked whether this employee is still let in.
      if (context.disk) await context.client.call('session.get', {});
      return success(await rowPage(context, input));
    },
  }),
  storeTool({
    name: 'tool_pool',
    description:
      'Runs commands in order, up to the first refusal. "@name.id" in params is that field of an earlier step.',
    input: poolArguments,
    rights: ['runTools'],
    effect: 'writes',
    run: runPool,
  }),
];
