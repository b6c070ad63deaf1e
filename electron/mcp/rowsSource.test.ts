import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeXlsx } from '../../shared/sheets/writeXlsx.ts';
import { startServer } from '../server/server.ts';
import { FULL } from '../testing/full.ts';
import { connectAgent, startAgent } from '../testing/mcpAgent.ts';
import { runCli } from '../testing/runCli.ts';
import { scratchFolder, startTestStore, type TestStore } from '../testing/testStore.ts';
import { agentOf } from '../testing/writes.ts';

const CALL = { unit: 'ACME_AGENT_PRICE', command: 'CmdLoad' };
const MAPPING = { columns: { code: 'Article', price: 'Price' }, numbers: ['price'] };
const LIST = writeXlsx([
  ['Sample list'],
  [],
  ['Article', 'Price'],
  ['A', '12.50'],
  ['B', 'ask'],
  ['X', '1'],
  ['C', '3'],
]);

let shop: TestStore;

const prices = async () => (await shop.rows('SELECT price FROM ms_item ORDER BY id')).map(({ price }) => price);

beforeAll(async () => {
  shop = await startTestStore();
  await shop.addTables({ item: 'id INT PRIMARY KEY, code VARCHAR(9), price DECIMAL(9, 2)' });
  await shop.rows("INSERT INTO ms_item VALUES (1, 'A', 5), (2, 'B', 5), (3, 'C', 5)");
  const { CmdLoad } = await shop.addTool('acme_agent_price', {
    name: 'Prices',
    commands: { CmdLoad: { rows: 'jsonl!', note: 'str' } },
    php: `function CmdLoad($u, $p) {
      $unmatched = [];
      foreach ($p['rows'] as $at => $row) {
        MELBIS()->SqlQuery(0, "UPDATE {DBNICK}_item SET price = '{$row['price']}' WHERE code = '{$row['code']}'");
        if ($row['code'] === 'X') $unmatched[] = ['code' => 'X', 'row' => $at + 1];
      }
      return ['result' => true, 'tables' => ['unmatched' => $unmatched, 'last' => [['row' => (string) count($p['rows'])]]]];
    }`,
  });
  const user_id = await shop.addUser('clerk', ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN']);
  await shop.insert('agent_tool_right', { command_id: CmdLoad, user_id });
});

afterAll(() => shop.app.close());

test("an agent without files loads a workbook as one approval and one undo, with the file's row numbers", async () => {
  const server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
  await using _closing = { [Symbol.asyncDispose]: () => server.close() };
  const { secret } = await shop.owner.call('keys.issue', { name: 'Sample key', login: 'clerk' });
  await using agent = await connectAgent(server.url, secret);
  const { session } = (await agent.call('tool_list', { find: 'prices' })).json;
  const file = { name: 'list.xlsx', content: Buffer.from(LIST).toString('base64') };
  const run = (rows_source: object, params = {}) => agent.call('tool_run', { ...CALL, session, rows_source, params });

  expect((await run(file)).json.rows_source).toMatchObject({ header: 3, columns: ['Article', 'Price'] });
  expect((await run({ file: 'list.xlsx' })).text).toContain('reads and writes no file');
  expect((await run({ ...file, ...MAPPING, number: [], feild: 'rows' })).text).toContain('did you mean [field]');
  expect((await run({ ...file, ...MAPPING, field: 'note' })).text).toContain('jsonl fields: [rows]');
  expect((await run({ ...file, ...MAPPING }, { rows: [{}] })).text).toContain('both as a field and as a file');
  expect((await run({ ...file, content: file.content.slice(0, 400) })).text).toContain('damaged or cut short');

  await shop.owner.call('guards.set', { maxRows: 1 });
  const { waiting } = (await run({ ...file, ...MAPPING }, { note: 'May' })).json;
  await shop.owner.call('guards.set', { maxRows: null });
  const [{ steps }] = await shop.owner.call('approvals.list', {});
  expect(steps[0].source).toMatchObject({ name: 'list.xlsx', rows: 3, passed_over: { not_a_number: 1 } });
  expect(JSON.parse(steps[0].params)).toMatchObject({ note: 'May', rows_source: { name: 'list.xlsx', ...MAPPING } });
  expect(await prices()).toEqual(['5.00', '5.00', '5.00']);

  const { outcome } = await shop.owner.call('approvals.approve', { id: waiting.request });
  expect(await prices()).toEqual(['12.50', '5.00', '3.00']);
  expect(outcome.tables.map(({ name, jsonl }) => `${name} ${Buffer.from(jsonl)}`)).toEqual([
    'unmatched {"code":"X","row":6}\n',
    'last {"row":7}\n',
    'passed_over {"row":1,"why":"above_header","text":"Sample list"}\n{"row":5,"why":"not_a_number","text":"B | ask"}\n',
  ]);
  await agent.call('tool_undo', { session, call: outcome.written.call });
  expect(await prices()).toEqual(['5.00', '5.00', '5.00']);
});

test("a later conversation gets an approved call's tables, and a file's columns after a call of its own", async () => {
  await shop.owner.call('guards.set', { ask: [`${CALL.unit}.${CALL.command}`] });
  const params = { rows: [{ code: 'X', price: 1 }] };
  const { waiting } = await agentOf(shop).call('tools.run', { ...CALL, params: JSON.stringify(params) });
  await shop.owner.call('approvals.approve', { id: waiting.request });
  await shop.owner.call('guards.set', { ask: [] });

  await using agent = await startAgent(['--store', shop.folder, '--as', 'admin']);
  const { session } = (await agent.call('tool_list', { find: 'prices' })).json;
  const { tables } = (await agent.call('tool_status', { session, request: waiting.request })).json;
  expect(await readFile(tables.unmatched.file, 'utf8')).toContain('"X"');

  await agent.call('tool_run', { ...CALL, session, params });
  const rows_source = { content: Buffer.from(LIST).toString('base64') };
  expect((await agent.call('tool_run', { ...CALL, session, rows_source })).text).toContain('["Article","Price"]');
});

test.runIf(FULL)('the command line, a saved call and an agent with files name the file by its path @full', async () => {
  const folder = await scratchFolder();
  const rows_source = { file: join(folder, 'list.xlsx'), ...MAPPING };
  await writeFile(rows_source.file, LIST);
  const store = ['--store', shop.folder, '--as', 'clerk'];
  const report = { name: 'list.xlsx', rows: 3 };

  const call = await runCli([
    ...store,
    'call',
    CALL.unit,
    CALL.command,
    '--rehearse',
    '--rows-source',
    JSON.stringify(rows_source),
  ]);
  expect(JSON.parse(call.stdout).rows_source).toMatchObject(report);

  const saved = {
    ...CALL,
    rows_source: { ...rows_source, file: 'list.xlsx', header: 3 },
    expect: { changes: { item: { changed: 2 } } },
  };
  await writeFile(join(folder, 'list.call.json'), JSON.stringify(saved));
  expect((await runCli([...store, 'test', folder])).stdout).toContain('1 passed');

  await using agent = await startAgent(store);
  await agent.begin();
  expect((await agent.call('tool_run', { ...CALL, rows_source, rehearse: true })).json.rows_source).toMatchObject(
    report,
  );
});
