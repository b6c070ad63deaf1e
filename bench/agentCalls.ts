import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestStore } from '../electron/testing/testStore.ts';
import { Dice, GOODS, GOODS_ROWS, generateStore, IMPORT_ROWS, importRows } from './data.ts';
import { type Comparison, compare, ensure, inTurn, memoryOf, timedAfter } from './measure.ts';
import { bareOn } from './peers/bare.ts';
import { startClassic } from './peers/classic.ts';
import { dbhubOn } from './peers/dbhub.ts';
import { type Launch, type McpProcess, startAgent, startMcp, toolroom } from './processes.ts';

const POOL_STEPS = 200;
const IDLE_MS = 80_000;
const CLASSIC = 'classic stack';

export function agentOn(shop: TestStore): Launch {
  return toolroom('mcp', '--store', shop.folder, '--as', 'clerk');
}

export function smallCall(dice: Dice, goods: number): { unit: string; command: string; params: { id: number } } {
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
  const samples = await inTurn(15, 1, [agentOn(shop), (await dbhubOn(shop, 145)).stdio, bareOn(shop)].map(toFirstList));
  return [compare('`toolroom mcp` start to first `tools/list`', 'DBHub', 0.2, samples)];
}

type Ask = (tool: string, input: object) => Promise<string>;

/** The calls that an agent makes, and the characters that it reads with the list of tools, up to its first row. */
async function costOf(
  launch: Launch,
  steps: (ask: Ask) => Promise<string>,
): Promise<{ calls: number; characters: number }> {
  await using server = await startMcp(launch);
  const cost = { calls: 0, characters: JSON.stringify(await server.request('tools/list', {})).length };
  const last = await steps(async (name, input) => {
    const { content } = (await server.request('tools/call', { name, arguments: input })) as {
      content: { text: string }[];
    };
    cost.calls++;
    for (const { text } of content) cost.characters += text.length;
    return content[0]?.text ?? '';
  });
  ensure(last.includes('SAMPLE-7'), last);
  return cost;
}

/** At the size of the registry that Melbis ships. DBHub lists each of its 145 tools, so it needs no search. */
export async function firstResult(_shop: TestStore, seed: number): Promise<Comparison[]> {
  await using shop = await generateStore(seed, { tools: 20, commands: 145, fields: 757, people: 10, goods: 10 });
  const call = { unit: GOODS, command: 'CmdOne', params: { id: 7 } };
  const short = await costOf(agentOn(shop), async (ask) => {
    const found = await ask('tool_list', { find: 'one product by its id' });
    const { session, matches } = JSON.parse(found);
    ensure(
      matches.some((match: typeof call) => match.command === call.command && 'params' in match),
      found,
    );
    return ask('tool_read', { session, ...call });
  });
  const long = await costOf(agentOn(shop), async (ask) => {
    await ask('session_connect', { topic: 'bench' });
    const code = /code\n(\w+),/.exec(await ask('tool_list', {}))?.[1];
    await ask('session_rules_accept', { tool: 'tool_list', code });
    await ask('tool_list', {});
    await ask('tool_list', { unit: GOODS });
    return ask('tool_run', call);
  });
  const dbhub = await costOf((await dbhubOn(shop, 145)).stdio, (ask) => ask('tool_1', { id: 7 }));
  return (['calls', 'characters'] as const).flatMap((unit) => [
    compare('To the first result, with `find`', 'DBHub', null, [[short[unit]], [dbhub[unit]]], unit),
    compare("The same, by Melbis's sequence", 'DBHub', null, [[long[unit]], [dbhub[unit]]], unit),
  ]);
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
  const samples = await inTurn(9, 1, [
    read(agent, 'tool_run', { unit: GOODS, command: 'CmdAll' }, `"rows":${GOODS_ROWS}`),
    read(dbhub, 'goods_all', {}, `SAMPLE-${GOODS_ROWS}`),
  ]);
  const peaks = [agent, dbhub].map(({ child }) => [memoryOf(child.pid, 'VmHWM')]);
  return [
    compare('100,000 rows over MCP, file written', 'DBHub', 0.33, samples),
    compare('Peak memory over those ten calls', 'DBHub', 0.75, peaks, 'MiB'),
  ];
}

export async function smallCalls(shop: TestStore, seed: number): Promise<Comparison[]> {
  await using agent = await startAgent(agentOn(shop));
  await using classic = await startClassic(shop);
  await using bare = await startMcp(bareOn(shop));
  const dice = new Dice(seed);
  const found = (text: string): void => ensure(text.startsWith('{"result":true') && text.includes('SAMPLE-'), text);
  const call = (): ReturnType<typeof smallCall> => smallCall(dice, GOODS_ROWS);
  const runOn = (server: McpProcess) => async (): Promise<void> => found(await server.callTool('tool_run', call()));
  const poolOn = (server: McpProcess) => async (): Promise<void> =>
    found(await server.callTool('tool_pool', { pool: Array.from({ length: POOL_STEPS }, call) }));
  const viaClassic = async (): Promise<void> =>
    found(await classic.post(JSON.stringify({ login: 'clerk', ...call() })));
  const loopOnClassic = async (): Promise<void> => {
    for (let step = 0; step < POOL_STEPS; step++) await viaClassic();
  };
  const pooled = await inTurn(
    9,
    5,
    [poolOn(agent), loopOnClassic, poolOn(bare)].map((pool) => async () => (await timedAfter(200, pool)) / POOL_STEPS),
  );
  const apart = await inTurn(
    300,
    300,
    [runOn(agent), viaClassic, runOn(bare)].map((run) => () => timedAfter(15, run)),
  );
  return [
    compare('A small call over MCP, 15 ms apart', CLASSIC, 1, apart),
    compare('A pool of 200 small calls, each', CLASSIC, 0.7, pooled),
  ];
}

export async function largeImport(shop: TestStore, seed: number): Promise<Comparison[]> {
  await using agent = await startAgent(agentOn(shop));
  await using classic = await startClassic(shop);
  await using bare = await startMcp(bareOn(shop));
  const call = { unit: GOODS, command: 'CmdImport' };
  const params = { rows: importRows(seed) };
  const [ourFile, theirFile] = [join(shop.folder, 'import.json'), join(shop.folder, 'import-classic.json')];
  await writeFile(ourFile, JSON.stringify(params));
  await writeFile(theirFile, JSON.stringify({ login: 'clerk', ...call, params }));
  const importing = (send: () => Promise<string>) => async (): Promise<number> => {
    await shop.rows('TRUNCATE ms_price');
    return timedAfter(300, () => send().then((text) => ensure(text.includes(`"added":${IMPORT_ROWS}`), text)));
  };
  const samples = await inTurn(9, 2, [
    importing(() => agent.callTool('tool_run', { ...call, params_source: ourFile })),
    importing(async () => classic.post(await readFile(theirFile))),
    importing(() => bare.callTool('tool_run', { ...call, params_source: ourFile })),
  ]);
  return [compare('50,000 `jsonl` rows in, inserted', CLASSIC, 1, samples)];
}

export type MemoryRow = { when: string; mebibytes: number; connections: number };

/** What one `toolroom mcp` holds while it works, and once it has rested. */
export async function memoryOverCalls(_shop: TestStore, seed: number): Promise<MemoryRow[]> {
  await using shop = await generateStore(seed, { tools: 20, commands: 145, fields: 757, people: 10, goods: 1000 });
  await using agent = await startAgent(agentOn(shop));
  const dice = new Dice(seed);
  const levels: MemoryRow[] = [];
  const note = async (when: string): Promise<void> => {
    const [others] = await shop.rows(
      'SELECT COUNT(*) AS count FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()',
    );
    levels.push({
      when,
      mebibytes: Math.round(memoryOf(agent.child.pid, 'VmRSS')),
      connections: Number(others?.count),
    });
  };
  const calls = async (count: number): Promise<void> => {
    for (let call = 0; call < count; call++) {
      const text = await agent.callTool('tool_run', smallCall(dice, 1000));
      ensure(text.startsWith('{"result":true'), text);
    }
  };
  await note('Before any call');
  await calls(10);
  await sleep(IDLE_MS);
  await note('Idle for 80 s after 10 calls');
  await calls(3000);
  await note('After 3,000 calls');
  await calls(7000);
  await note('After 10,000 calls');
  return levels;
}
