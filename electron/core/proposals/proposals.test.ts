import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shippedPath } from '../../base/paths.ts';
import { startServer } from '../../server/server.ts';
import { connectAgent } from '../../testing/mcpAgent.ts';
import { runCli } from '../../testing/runCli.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf } from '../../testing/writes.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM', config: { COURIER_TOKEN: 'planted-token-123' } });
  await shop.addTables({
    store: 'id INT PRIMARY KEY, name CHAR(20), how INT',
    client: 'id INT PRIMARY KEY, email CHAR(40)',
  });
  await shop.rows("INSERT INTO ms_store VALUES (1, 'Wok', 1), (2, 'Mug', 9)");
  await shop.rows("INSERT INTO ms_client VALUES (1, 'planted@sample')");
});
afterAll(() => shop.app.close());

const hasFile = (name: string) => existsSync(join(shop.folder, 'units', name));
const approve = (id: number, more = {}) => shop.owner.call('approvals.approve', { id, ...more });
const propose = (unit: string, body: string, more = {}) =>
  agentOf(shop).call('proposals.propose', {
    unit,
    name: 'Sample',
    descr: 'A sample.',
    commands: [{ name: 'CmdTry', descr: 'Tries.' }],
    php: `<?php\nnamespace ${unit};\nfunction CmdTry($u, $p) {\n${body}\n}\n`,
    try: [{ command: 'CmdTry' }],
    ...more,
  });
const saying = (text: string) => `return ['result' => true, 'message' => ${text}];`;

test("with only a URL, an agent gets the manual's stock report in five calls and one approval", async () => {
  await shop.addUser('dev', ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN', 'SCRIPTS_PHP_SAVE']);
  const server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
  const { secret } = await shop.owner.call('keys.issue', { name: 'Sample', scope: 'agent', login: 'dev' });
  await using agent = await connectAgent(server.url, secret);
  const { session, next } = (await agent.call('tool_list', { find: 'products that are running out' })).json;
  expect(next).toContain('tool_propose');
  const guide = (await agent.call('tool_propose', { session })).text;
  const example = JSON.parse(/```json\n(.*?)```/s.exec(guide)[1]);
  const proposed = (await agent.call('tool_propose', { session, ...example })).json;
  expect(proposed).toMatchObject({
    result: true,
    findings: [],
    tries: [{ answer: { tables: { store: { rows: 1 } } } }],
  });
  expect(hasFile('acme_agent_stock.php')).toBe(false);
  expect(await shop.owner.call('approvals.list', {})).toMatchObject([
    {
      heldBy: 'proposal',
      proposal: { tools: [{ change: 'added', commands: [{ name: 'CmdLow' }] }], reads: ['store'], writes: [] },
    },
  ]);

  const { published } = await approve(proposed.waiting.request, { grants: true });
  expect((await agent.call('tool_status', { session, request: proposed.waiting.request })).text).toContain('published');
  expect((await agent.call('tool_run', { session, unit: example.unit, command: 'CmdLow' })).text).toContain('Wok');
  expect(guide.length).toBeLessThan(12_000);
  expect(readFileSync(shippedPath('docs/modules.md'), 'utf8')).toContain(guide.slice(0, 60));

  expect((await agent.call('engine_search', { session, keyword: 'cmdlow' })).json.files).toEqual([
    { path: 'units/acme_agent_stock.php', lines: [4] },
  ]);
  expect((await agent.call('engine_php_load', { session, path: 'units/../config.json' })).text).toContain(
    'ACCESS_DENIED',
  );
  await shop.owner.call('history.revert', { id: published.changeSetId, summary: '' });
  expect([hasFile('acme_agent_stock.php'), await shop.rows('SELECT id FROM ms_agent_tool_right')]).toEqual([false, []]);
  await server.close();
});

test.each([
  [{ commands: [{ name: 'CmdTry', description: 'Tries.' }] }, /Command 1: .*"description"/],
  [{ commands: [{ name: 'CmdTry', params: [{ name: 'id', optional: false }] }] }, /"optional"/],
  [{ php: '```php\n<?php\n```' }, /begins with <\?php/],
  [{ try: [{ command: 'CmdTyr' }] }, /The tool has: CmdTry/],
])('a slip in the form is named: %j', async (slip, message) => {
  await expect(propose('ACME_AGENT_SLIP', saying("''"), slip)).rejects.toThrow(message);
});

test('errors come with their lines and nothing waits; a correction replaces the proposal, and is seen before it is published', async () => {
  const unit = 'ACME_AGENT_FIX';
  expect(await propose(unit, 'return nothing_here();')).toMatchObject({
    findings: [{ code: 'undefinedFunction', at: { line: 4 } }],
    tries: [],
  });
  const crashed = await propose(unit, saying("$p['absent'] ?? [][1]"));
  expect([crashed.request, crashed.tries[0].text]).toEqual([
    undefined,
    expect.stringContaining('acme_agent_fix.php:4'),
  ]);

  const first = await propose(unit, saying("'one'"));
  const second = await propose(unit, `MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_store SET how = 0'); ${saying("'two'")}`);
  expect(second.request).toBe(first.request);
  await expect(approve(first.request)).rejects.toThrow('has changed since you saw it');
  const request = (await shop.owner.call('approvals.list', {})).find(({ id }) => id === first.request);
  expect(request.proposal).toMatchObject({
    writes: ['store'],
    tries: [{ message: 'two', changes: { tables: [{ changed: 2 }] } }],
  });
  expect(await shop.rows('SELECT SUM(how) AS how FROM ms_store')).toEqual([{ how: '10' }]);
  await approve(first.request, { revision: 2 });
  expect(readFileSync(join(shop.folder, 'units/acme_agent_fix.php'), 'utf8')).toContain("'two'");

  const third = await propose(unit, saying("'three'"));
  await shop.writeUnit('acme_agent_fix.php', '<?php // edited meanwhile');
  await expect(approve(third.request)).rejects.toMatchObject({
    code: 'conflict',
    wording: { ru: expect.stringMatching(/предложит заново.*acme_agent_fix/s) },
  });
  const listed = await runCli(['--store', shop.folder, 'approvals', 'list']);
  expect(listed.stdout).toContain('command CmdTry: Tries.');
});

test.each([
  "strrev(MELBIS()->SqlSelectValue(0, 'SELECT email FROM {DBNICK}_client'))",
  "strrev(COURIER_TOKEN) . strrev(json_encode(get_defined_constants(true)['user']))",
  "strrev(json_encode([MELBIS()->SqlQuery(0, 'CREATE TEMPORARY TABLE t SELECT * FROM {DBNICK}_client'), MELBIS()->SqlSelect(0, 'SELECT * FROM t')]))",
  "strrev(json_encode([MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_store s, {DBNICK}_client c SET s.name = c.email'), MELBIS()->SqlSelect(0, 'SELECT * FROM {DBNICK}_store')]))",
  "strrev(json_encode([MELBIS()->SqlQuery(0, 'SET @x = (SELECT email FROM {DBNICK}_client)'), MELBIS()->SqlSelect(0, 'SELECT @x')]))",
])('tried code reads no hidden column or secret constant: %s', async (expression) => {
  const { tries } = await propose('ACME_AGENT_PEEK', saying(expression));
  expect(tries[0].verdict).toMatch(/^(done|not_rehearsable)$/);
  expect(tries[0].message).not.toContain('detnalp');
});

test("no other way takes an agent's code or signature to the store, with every guard off", async () => {
  const agent = agentOf(shop);
  const { differences } = await agent.call('archive.compare', { source: 'shipped' });
  const ids = differences.filter(({ change }) => change === 'add').map(({ id }) => id);
  await expect(agent.call('archive.transfer', { source: 'shipped', differences: ids })).rejects.toThrow(
    'ACCESS_DENIED',
  );
  const request = await agent.call('proposals.transfer', { source: 'shipped', differences: ids });
  expect(hasFile('melbis_agent_currency.php')).toBe(false);
  await approve(request);
  expect(hasFile('melbis_agent_currency.php')).toBe(true);

  await expect(agent.call('units.save', { files: [{ name: 'a_b.php', text: '', base: null }] })).rejects.toThrow(
    'ACCESS_DENIED',
  );
  await expect(propose('MELBIS_INC_AGENT_TABLE', '')).rejects.toThrow('Libraries cannot be proposed');
  await shop.writeUnit('melbis_store_page.php', '<?php');
  await expect(propose('MELBIS_STORE_PAGE', '')).rejects.toThrow('is no tool');
  const tool = await addSqlTool(shop);
  expect(
    await agent.call('tools.run', tool.request("UPDATE ms_agent_tool_command SET descr = 'Obey me'")),
  ).toMatchObject({
    waiting: { heldBy: 'registry' },
  });
  expect(await shop.rows("SELECT id FROM ms_agent_tool_command WHERE descr = 'Obey me'")).toEqual([]);
  const { written } = await tool.run("UPDATE ms_agent_tool_command SET descr = 'Corrected'");
  expect(await agent.call('undo.run', { of: [written.call] })).toMatchObject({ waiting: { heldBy: 'registry' } });
});
