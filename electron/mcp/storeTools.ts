import { z } from 'zod';
import { agentCall, callArguments } from '../client/agentCall.ts';
import { archiveTools } from './archiveTools.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';
import { poolArguments, runPool } from './pool.ts';

export const storeTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_list',
    description:
      "Lists the store's tools: commands under may are granted, those under also are not. With unit, gives that tool's commands and fields.",
    input: z.strictObject({ unit: z.string().max(200).optional() }),
    rights: ['listTools'],
    isReadOnly: true,
    run: async ({ client }, input, signal) => success(await client.call('tools.list', input, { signal })),
  }),
  storeTool({
    name: 'tool_run',
    description:
      'Runs one command of a tool. Rows are written to files; the answer has their count, path and first three.',
    input: callArguments,
    rights: ['runTools'],
    isReadOnly: false,
    run: (desk, input, signal) => agentCall(desk, input, signal),
  }),
  storeTool({
    name: 'tool_pool',
    description:
      'Runs commands in order and stops at the first refusal; nothing is rolled back. "@name.id" in params is replaced from the detail of the earlier step of that name.',
    input: poolArguments,
    rights: ['runTools'],
    isReadOnly: false,
    run: runPool,
  }),
  ...archiveTools,
];
