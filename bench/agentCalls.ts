import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestStore } from '../electron/testing/testStore.ts';
import { Dice, GOODS, GOODS_ROWS, generateStore, IMPORT_ROWS, importRows, REAL_SIZE } from './data.ts';
import { type Comparison, compare, counted, ensure, inTurn, peakMemoryOf, timedAfter } from './measure.ts';
import { startClassic } from './peers/classic.ts';
import { dbhubOn } from './peers/dbhub.ts';
import { type Launch, type McpProcess, startAgent, startMcp, toolroom } from './processes.ts';

const POOL_STEPS = 200;
const CLASSIC = 'Native PHP';

function agentOn(shop: TestStore): Launch {
  return toolroom('mcp', '--store', shop.folder, '--as', 'clerk');
}

function smallCall(dice: Dice, goods: number): { unit: string; command: string; params: { id: number } } {
  return { unit: GOODS, command: 'CmdOne', params: { id: dice.below(goods) + 1 } };
}

export async function mcpStart(shop: TestStore): Promise<Comparison[]> {
  const toFirstList = (launch: Launch) => async (): Promise<number> => {
    const started = performance.now();
    await using server = await startMcp(launch);
    const { tools } = (await server.request('tools/list', {})) as { tools: unknown[] };
    ensure(tools.length > 0, 'no tools');
    return performance.now() - started;
  };
  const samples = await inTurn(9, 1, [agentOn(shop), (await dbhubOn(shop, 145)).stdio].map(toFirstList));
  return [compare('Starting the MCP server, until it lists its tools', 'DBHub', samples)];
}

type Ask = (tool: string, input: object) => Promise<string>;

/** The characters that an agent reads, with the list of tools, up to its first row. */
async function costOf(launch: Launch, steps: (ask: Ask) => Promise<string>): Promise<number> {
  await using server = await startMcp(launch);
  let characters = JSON.stringify(await server.request('tools/list', {})).length;
  const last = await steps(async (name, input) => {
    const { content } = (await server.request('tools/call', { name, arguments: input })) as {
      content: { text: string }[];
    };
    for (const { text } of content) characters += text.length;
    return content[0]?.text ?? '';
  });
  ensure(last.includes('SAMPLE-7'), last);
  return characters;
}

/** At the size of the registry that Melbis ships. DBHub lists each of its 145 tools, so it needs no search. */
export async function firstResult(_shop: TestStore, seed: number): Promise<Comparison[]> {
  await using shop = await generateStore(seed, REAL_SIZE);
  const call = { unit: GOODS, command: 'CmdOne', params: { id: 7 } };
  const ours = await costOf(agentOn(shop), async (ask) => {
    const found = await ask('tool_list', { find: 'one product by its id' });
    const { session, matches } = JSON.parse(found);
    ensure(
      matches.some((match: typeof call) => match.command === call.command && 'params' in match),
      found,
    );
    return ask('tool_read', { session, ...call });
  });
  const dbhub = await costOf((await dbhubOn(shop, 145)).stdio, (ask) => ask('tool_1', { id: 7 }));
  return [compare('Text that an agent reads up to its first result', 'DBHub', [[ours], [dbhub]], 'characters')];
}

export async function largeAnswer(shop: TestStore): Promise<Comparison[]> {
  await using agent = await startAgent(agentOn(shop));
  await using dbhub = await startMcp((await dbhubOn(shop, 145)).stdio);
  const read = (server: McpProcess, tool: string, input: object, proof: string) => async (): Promise<number> => {
    await sleep(300);
    const started = performance.now();
    const text = await server.callTool(tool, input);
    const ms = performance.now() - started;
    ensure(text.includes(proof), text);
    return ms;
  };
  const samples = await inTurn(7, 1, [
    read(agent, 'tool_run', { unit: GOODS, command: 'CmdAll' }, `"rows":${GOODS_ROWS}`),
    read(dbhub, 'goods_all', {}, `SAMPLE-${GOODS_ROWS}`),
  ]);
  const peaks = [agent, dbhub].map(({ child }) => [peakMemoryOf(child.pid)]);
  return [
    compare(`${counted(GOODS_ROWS)} rows over MCP`, 'DBHub', samples),
    compare('Peak memory meanwhile', 'DBHub', peaks, 'MiB'),
  ];
}

export async function smallCalls(shop: TestStore, seed: number): Promise<Comparison[]> {
  await using agent = await startAgent(agentOn(shop));
  await using classic = await startClassic(shop);
  const dice = new Dice(seed);
  const found = (text: string): void => ensure(text.startsWith('{"result":true') && text.includes('SAMPLE-'), text);
  const call = (): ReturnType<typeof smallCall> => smallCall(dice, GOODS_ROWS);
  const viaAgent = async (): Promise<void> => found(await agent.callTool('tool_run', call()));
  const poolOnAgent = async (): Promise<void> =>
    found(await agent.callTool('tool_pool', { pool: Array.from({ length: POOL_STEPS }, call) }));
  const viaClassic = async (): Promise<void> =>
    found(await classic.post(JSON.stringify({ login: 'clerk', ...call() })));
  const loopOnClassic = async (): Promise<void> => {
    for (let step = 0; step < POOL_STEPS; step++) await viaClassic();
  };
  const pooled = await inTurn(
    9,
    5,
    [poolOnAgent, loopOnClassic].map((pool) => async () => (await timedAfter(200, pool)) / POOL_STEPS),
  );
  const apart = await inTurn(
    300,
    300,
    [viaAgent, viaClassic].map((run) => () => timedAfter(15, run)),
  );
  return [
    compare('A small call over MCP', CLASSIC, apart),
    compare('Each step of a pool of 200 small calls', CLASSIC, pooled),
  ];
}

export async function largeImport(shop: TestStore, seed: number): Promise<Comparison[]> {
  await using agent = await startAgent(agentOn(shop));
  await using classic = await startClassic(shop);
  const call = { unit: GOODS, command: 'CmdImport' };
  const params = { rows: importRows(seed) };
  const [ourFile, theirFile] = [join(shop.folder, 'import.json'), join(shop.folder, 'import-classic.json')];
  await writeFile(ourFile, JSON.stringify(params));
  await writeFile(theirFile, JSON.stringify({ login: 'clerk', ...call, params }));
  const importing = (send: () => Promise<string>) => async (): Promise<number> => {
    await shop.rows('TRUNCATE ms_price');
    return timedAfter(300, () => send().then((text) => ensure(text.includes(`"added":${IMPORT_ROWS}`), text)));
  };
  const samples = await inTurn(7, 2, [
    importing(() => agent.callTool('tool_run', { ...call, params_source: ourFile })),
    importing(async () => classic.post(await readFile(theirFile))),
  ]);
  return [compare(`Importing ${counted(IMPORT_ROWS)} rows, recorded for undo`, CLASSIC, samples)];
}
