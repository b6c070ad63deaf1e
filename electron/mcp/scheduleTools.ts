import { z } from 'zod';
import { callArguments, paramsOf } from '../client/agentCall.ts';
import { readScheduledSource } from '../client/rowsSource.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';

export const scheduleTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_schedule',
    description: 'Asks to repeat a call, by store time.',
    input: z.strictObject({
      name: z.string({ error: 'name is required - what the person will know the schedule by.' }),
      cron: z.string({ error: 'cron is required - minute, hour, day, month and weekday, such as "30 6 * * *".' }),
      ...callArguments.pick({ unit: true, command: true, params: true }).shape,
      rows_source: z.unknown().meta({ type: 'object', additionalProperties: true }).optional(),
    }),
    rights: ['runTools'],
    effect: 'writes',
    async run(context, { name, cron, unit, command, params, rows_source: source }) {
      const call = { unit, command, params: await paramsOf(context, { params }), rowsUrl: readScheduledSource(source) };
      const request = await context.client.call('schedules.propose', { name, cron, work: { call } });
      const message = `Nothing runs until a person starts this schedule. It waits as request ${request}. Tell the person, and learn the outcome with tool_status {"request": ${request}}.`;
      return success({ result: true, message, waiting: { request } });
    },
  }),
];
