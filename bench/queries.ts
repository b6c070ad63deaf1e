import { setTimeout as sleep } from 'node:timers/promises';
import type { TestStore } from '../electron/testing/testStore.ts';
import { Dice, GOODS_ROWS, SELECT_ALL } from './data.ts';
import { type Comparison, compare, counted, ensure, inTurn, timed } from './measure.ts';
import { dbhubOn } from './peers/dbhub.ts';
import { startAgent, startMcp, toolroom } from './processes.ts';

/** The same SQL text through `engine_db_select`, as a plain employee, and through DBHub's `execute_sql`. */
export async function queries(shop: TestStore, seed: number): Promise<Comparison[]> {
  await shop.addUser('analyst', ['AGENT_TOOL_LIST', 'AGENT_ENGINE_DB_SELECT']);
  await using agent = await startAgent(toolroom('mcp', '--store', shop.folder, '--as', 'analyst'));
  await using dbhub = await startMcp((await dbhubOn(shop, 0)).stdio);
  const select = (sql: string, big?: true): Promise<string> =>
    agent.callTool('engine_db_select', { pool: [{ do: 'select', sql, big }] });
  const executeSql = (sql: string): Promise<string> => dbhub.callTool('execute_sql', { sql });
  const sample = async (pauseMs: number, ask: () => Promise<string>, proof: string): Promise<number> => {
    await sleep(pauseMs);
    let text = '';
    const ms = await timed(async () => (text = await ask()));
    ensure(text.includes(proof), text);
    return ms;
  };
  const dice = new Dice(seed);
  const small = await inTurn(
    300,
    300,
    [select, executeSql].map((ask) => () => {
      const id = dice.below(GOODS_ROWS) + 1;
      return sample(15, () => ask(`${SELECT_ALL} WHERE id = ${id}`), `"SAMPLE-${id}"`);
    }),
  );
  const large = await inTurn(7, 1, [
    () => sample(300, () => select(SELECT_ALL, true), `"rows":${GOODS_ROWS}`),
    () => sample(300, () => executeSql(SELECT_ALL), `SAMPLE-${GOODS_ROWS}`),
  ]);
  return [compare('A small SQL query', 'DBHub', small), compare(`${counted(GOODS_ROWS)} rows by SQL`, 'DBHub', large)];
}
