import { z } from 'zod';
import { queryStep, SQL_EXECUTE, SQL_SELECT } from '../../shared/api/queries.ts';
import { writeExact } from '../../shared/util/exactJson.ts';
import { type AgentReply, type CallContext, replyOf } from '../client/agentCall.ts';
import { readListSource, requireOne } from '../client/sources.ts';
import { type Family, storeTool, success } from './mcpTool.ts';

/** Steps are checked by the store, which names the one that is wrong. */
function poolOf(kinds: readonly string[]) {
  const step = z.unknown().meta({
    type: 'object',
    properties: { do: { enum: kinds, type: 'string' }, sql: { type: 'string' } },
    required: ['do'],
    additionalProperties: true,
  });
  return z.strictObject({
    pool: z
      .array(step, { error: 'pool is a list of steps, such as [{"do": "select", "sql": "SELECT 1"}].' })
      .optional(),
    pool_source: z.string().optional(),
  });
}

const executeArguments = poolOf(queryStep.options.map(({ shape }) => shape.do.value)).extend({
  rehearse: z.boolean().optional(),
});

async function runPool(
  context: CallContext,
  method: 'queries.select' | 'queries.execute',
  { pool, pool_source, rehearse }: z.infer<typeof executeArguments>,
): Promise<AgentReply> {
  requireOne('pool', pool, pool_source);
  const steps = pool_source === undefined ? pool : await readListSource(context.disk, pool_source, 'steps');
  context.disk?.tables.prepare();
  const started = performance.now();
  const outcome = await context.client.call(method, { params: writeExact({ pool: steps }), rehearse });
  return replyOf(context, outcome, { tripMs: performance.now() - started });
}

export const queryFamily: Family = {
  tools: [
    storeTool({
      name: 'engine_db_tables',
      description: "Lists the database's tables. With name: that table's columns, what they mean, and its links.",
      input: z.strictObject({ name: z.string().max(200).optional(), reload: z.boolean().optional() }),
      rights: ['listTables'],
      effect: 'reads',
      run: async ({ client }, { name }) => success(await client.call('queries.tables', { name })),
    }),
    storeTool({
      name: SQL_SELECT,
      isOneCall: true,
      description:
        'Answers with SQL what no command does. pool: [{do: "select", sql, params for :NAME, big past 5000 rows}]. Hidden columns read as •••.',
      input: poolOf(['select', 'dependent']),
      rights: ['selectSql'],
      effect: 'reads',
      run: (context, input) => runPool(context, 'queries.select', input),
    }),
    storeTool({
      name: SQL_EXECUTE,
      isOneCall: true,
      description:
        'Changes rows with SQL, all or nothing, where no command does it. Steps: modify {sql, params}; insert {table, rows}; generate {table, name}, an id for "@name" in later steps; tree_* {table, id, parent_id}; lock {tables}.',
      input: executeArguments,
      rights: ['executeSql'],
      effect: 'writes',
      run: (context, input) => runPool(context, 'queries.execute', input),
    }),
  ],
};
