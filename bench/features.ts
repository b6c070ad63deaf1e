import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Client } from '../electron/client/client.ts';
import { connectToServer } from '../electron/client/remote.ts';
import { type DemoStore, startDemoStore } from '../electron/testing/demoStore.ts';
import { runCli } from '../electron/testing/runCli.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { Dice } from './data.ts';
import { alone, counted, ensure, inTurn, type Row, sized, timed } from './measure.ts';
import { addListedProducts, FIRST_ID, MAPPING, PRICE_IMPORT } from './priceList.ts';
import { type McpProcess, start, startAgent, toolroom } from './processes.ts';

const SIZES = [
  { products: 150, tools: 1, schedules: 0 },
  { products: sized(30_000), tools: sized(300), schedules: sized(100) },
];
const PRODUCT = { table: 'store', id: String(FIRST_ID + 77) };
const ARTICLE = 'B-77';
const REPORT = 'SELECT code_shop, name, price FROM ms_store WHERE price > 100 ORDER BY price DESC';
const POOL = { pool: [{ do: 'select', sql: REPORT, big: true }] };
const FEED = { unit: 'BENCH_AGENT_FEED', command: 'CmdRead' };
/** It is due on 29 February only. */
const SELDOM = '0 0 29 2 *';

/** A feature gives what it answered, as text. */
type Door = Partial<Record<keyof typeof PROOFS, () => Promise<string>>>;

/** The features in the order of their use, each with a text that only its success has. */
const PROOFS = {
  'Load a price list': /"changed": ?\d/,
  'Ask by SQL': /"rows": ?\d/,
  'Find a product and its history': /CmdPriceImport/,
  'Put one product back': /"state": ?"done"|"result":true/,
  'Export the tools to a folder': /bench_agent_t1|exported/,
  'Compare that folder': /"differences": ?\[\]|"total":0/,
  "A module's web request": /Read [1-9]/,
  'Propose a tool': /"request":\d/,
  'Look for due schedules': /^(\[\]|Nothing.*\s*)?$/,
};

type Inputs = { shop: DemoStore; list: string; folder: string; lastImport(): Promise<number> };

function proposal(): object {
  const body = `return ['result' => true, 'message' => '${randomUUID()}', 'tables' => ['goods' => MELBIS()->SqlSelect(__LINE__, '${REPORT}')]];`;
  return {
    unit: 'BENCH_AGENT_REPORT',
    name: 'Report',
    descr: 'A sample report.',
    commands: [{ name: 'CmdReport', descr: 'Lists the dear products.' }],
    php: `<?php\nnamespace BENCH_AGENT_REPORT;\nfunction CmdReport($userId, $params) {\n${body}\n}\n`,
    try: [{ command: 'CmdReport' }],
  };
}

function overApi(client: Client, { list, lastImport }: Inputs): Door {
  const text = async (answer: Promise<unknown>): Promise<string> =>
    JSON.stringify(await answer, function (key, value) {
      return this[key] instanceof Uint8Array ? undefined : value;
    });
  let files: Record<string, Uint8Array> = {};
  return {
    'Load a price list': async () => {
      const rowsSource = { name: 'list.xlsx', content: new Uint8Array(await readFile(list)), ...MAPPING };
      return text(client.call('tools.run', { ...PRICE_IMPORT, rowsSource }));
    },
    'Ask by SQL': () => text(client.call('queries.select', { params: JSON.stringify(POOL) })),
    'Find a product and its history': async () => {
      await client.call('history.find', { text: ARTICLE });
      return text(client.call('history.ofThing', PRODUCT));
    },
    'Put one product back': async () => text(client.call('undo.run', { of: [await lastImport()], only: [PRODUCT] })),
    'Export the tools to a folder': async () => {
      ({ files } = await client.call('archive.exportFolder', {}));
      return Object.keys(files).join();
    },
    'Compare that folder': () => text(client.call('archive.compare', { source: { files } })),
    "A module's web request": () => text(client.call('tools.run', FEED)),
  };
}

function overCli({ shop, list, folder, lastImport }: Inputs): Door {
  const run = async (...args: string[]): Promise<string> => {
    const { code, stdout, stderr } = await runCli(['--store', shop.folder, ...args]);
    ensure(code === 0, `${args}: ${stdout} ${stderr}`);
    return stdout;
  };
  return {
    'Load a price list': () =>
      run('call', PRICE_IMPORT.unit, PRICE_IMPORT.command, '--rows-source', JSON.stringify({ file: list, ...MAPPING })),
    'Find a product and its history': () => run('history', ARTICLE, '--json'),
    'Put one product back': async () =>
      run('undo', String(await lastImport()), '--only', `${PRODUCT.table}:${PRODUCT.id}`, '--json'),
    'Export the tools to a folder': () => run('export', '--dir', folder),
    'Compare that folder': () => run('compare', folder, '--json'),
    "A module's web request": () => run('call', FEED.unit, FEED.command),
    'Look for due schedules': () => run('schedule', 'run-due'),
  };
}

function overMcp(agent: McpProcess, { list, folder, lastImport }: Inputs): Door {
  return {
    'Load a price list': () => agent.callTool('tool_run', { ...PRICE_IMPORT, rows_source: { file: list, ...MAPPING } }),
    'Ask by SQL': () => agent.callTool('engine_db_select', POOL),
    'Find a product and its history': () => agent.callTool('tool_history', { find: ARTICLE }),
    'Put one product back': async () => agent.callTool('tool_undo', { call: await lastImport(), only: [PRODUCT] }),
    'Compare that folder': () => agent.callTool('tool_compare', { archive: folder }),
    "A module's web request": () => agent.callTool('tool_run', FEED),
    'Propose a tool': () => agent.callTool('tool_propose', proposal()),
  };
}

/** A supplier's feed of this many offers, served on this computer, and a tool that may read it. */
async function addFeed(shop: DemoStore, count: number): Promise<Disposable> {
  const offers = JSON.stringify(Array.from({ length: count }, (_, at) => ({ code: `B-${at + 1}`, price: at })));
  const server = createServer((_request, response) => response.end(offers));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const php = `function CmdRead($userId, $params) {
    return ['result' => true, 'message' => 'Read ' . count(json_decode(file_get_contents('http://${host}/feed'), true))];
  }`;
  await shop.addTool(FEED.unit.toLowerCase(), { commands: { CmdRead: {} }, php });
  await shop.owner.call('web.allow', { unit: FEED.unit, host });
  return { [Symbol.dispose]: () => void server.close() };
}

async function atSize(seed: number, { products, tools, schedules }: (typeof SIZES)[number]): Promise<Row[]> {
  await using shop = await startDemoStore({ engine: 'MyISAM' });
  const inputs: Inputs = {
    shop,
    list: await addListedProducts(shop, new Dice(seed), products),
    folder: join(shop.folder, 'exported'),
    lastImport: async () =>
      Number(await shop.column(`SELECT MAX(id) FROM ms_toolroom_call WHERE command = '${PRICE_IMPORT.command}'`)),
  };
  const php = "function CmdOne($userId, $params) { return ['result' => true, 'message' => 'Done']; }";
  for (let tool = 1; tool <= tools; tool++)
    await shop.addTool(`bench_agent_t${tool}`, { commands: { CmdOne: { id: 'int' } }, php });
  using _feed = await addFeed(shop, products);
  const work = { call: { unit: 'BENCH_AGENT_T1', command: 'CmdOne' } };
  for (let schedule = 1; schedule <= schedules; schedule++)
    await shop.owner.call('schedules.add', { name: `Sample ${schedule}`, cron: SELDOM, work });

  await using server = start(toolroom('serve', '--store', shop.folder, '--port', '0'));
  const { secret: key } = await shop.owner.call('keys.issue', { name: 'bench' });
  const remote = await connectToServer({ url: await server.nextLine(), key }, { door: 'cli', client: 'bench' });
  await using agent = await startAgent(toolroom('mcp', '--store', shop.folder, '--as', 'admin'));
  const doors = {
    "the window's back end": overApi(shop.owner, inputs),
    HTTP: overApi(remote, inputs),
    'the command line': overCli(inputs),
    MCP: overMcp(agent, inputs),
  };
  const rows: Row[] = [];
  for (const [name, door] of Object.entries(doors)) {
    const uses = Object.entries(door).map(([feature, use]) => async (): Promise<number> => {
      if (feature === 'Load a price list') await shop.rows('UPDATE ms_store SET price = 100');
      return timed(() => use().then((text) => ensure(PROOFS[feature as keyof Door].test(text), `${feature}: ${text}`)));
    });
    const samples = await inTurn(3, 0, uses);
    for (const [at, feature] of Object.keys(door).entries())
      rows.push(alone(`${feature}, through ${name}, at ${counted(products)} products`, samples[at] ?? []));
  }
  await remote.close();
  return rows;
}

/** Times each feature through each door that has it, in a small store and in a large one. */
export async function features(_shop: TestStore, seed: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of SIZES) rows.push(...(await atSize(seed, size)));
  return rows.sort((a, b) => a.work.localeCompare(b.work, 'en', { numeric: true }));
}
