import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { agentCall } from '../../client/agentCall.ts';
import { FULL } from '../../testing/full.ts';
import { startAgent } from '../../testing/mcpAgent.ts';
import { CLI, runCli } from '../../testing/runCli.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { startWebMock } from '../../testing/webMock.ts';
import { addSqlTool, SQL_UNIT } from '../../testing/writes.ts';
import { type App, openApp } from '../api/app.ts';
import { sql } from '../database/sql.ts';
import { keepRunning, runDue } from './runner.ts';

const COUNT = 'UPDATE {DBNICK}_counter SET runs = runs + 1';
/** Stands still for as long as the test holds the lock. */
const PAUSE = 'SELECT GET_LOCK(DATABASE(), 25) AS paused_run';
const POLL = { timeout: 30_000 };
const HOUR = 3_600_000;

let shop: TestStore;
let others: App[];
let tool: Awaited<ReturnType<typeof addSqlTool>>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM', config: { MELBIS_TIME_ZONE: 'Europe/Kyiv' } });
  await shop.rows('CREATE TABLE ms_counter (id INT PRIMARY KEY, runs INT NOT NULL) ENGINE = MyISAM');
  await shop.rows('INSERT INTO ms_counter VALUES (1, 0)');
  tool = await addSqlTool(shop);
  others = [await openApp(shop.folder, {}), await openApp(shop.folder, {})];
});

beforeEach(async () => {
  for (const { name } of (await list()).schedules) await shop.owner.call('schedules.remove', { name });
  await shop.rows('UPDATE ms_counter SET runs = 0');
});

afterAll(() => Promise.all([shop.app, ...others].map((app) => app.close())));

const list = () => shop.owner.call('schedules.list', {});
const lastRun = async () => (await list()).schedules[0].lastRun;
const runs = async () => (await shop.rows('SELECT runs FROM ms_counter'))[0].runs;
const cli = (...args: string[]) => runCli(['--store', shop.folder, 'schedule', ...args]);
const setDue = (at: number) => shop.rows(`UPDATE ms_toolroom_schedule SET next_at = ${at}, planned_at = ${at}`);
const add = (cron: string, statements = [COUNT], more = {}) =>
  shop.owner.call('schedules.add', { name: 'Count', cron, work: { call: tool.request(statements) }, ...more });

/** Three runners look at once, at this time. */
const lookAt = (at: number) =>
  Promise.all([shop.app, ...others].map((app) => runDue(app, { clock: async () => at }))).then((ran) => ran.flat());

async function holdRuns() {
  const db = await shop.db.hold();
  await db.run(sql`DO GET_LOCK(DATABASE(), 25)`);
  onTestFinished(db.destroy);
  const isPaused = async () =>
    (await shop.rows('SHOW FULL PROCESSLIST')).some(
      (row) => row.db === shop.address.database && String(row.Info).includes('paused_run'),
    );
  return { release: db.destroy, reached: () => expect.poll(isPaused, POLL).toBe(true) };
}

test.runIf(FULL)('three processes after a day of downtime make one run between them @full', async () => {
  const params = tool.request(COUNT).params;
  const added = await cli('add', 'Count', '--cron', '0 3 1 1 *', SQL_UNIT, 'CmdRun', '--params', params);
  expect(added.stdout).toMatch(/next \d+-01-01 03:00:00 Europe\/Kyiv\tnever ran/);
  expect(added.stderr).toContain('Nothing is known to run schedules');
  await setDue(Date.now() - 24 * HOUR);
  const ended = await Promise.all([cli('run-due'), cli('run-due'), cli('run-due')]);
  expect(ended.map(({ stdout }) => stdout).join('')).toMatch(/^Count\tdone: call \d+, counter: 1 changed\n$/);
  const { schedules, runners } = await list();
  expect([await runs(), runners[0].kind]).toEqual([1, 'cron']);
  const [entry] = await shop.owner.call('activity.calls', { filter: { id: schedules[0].lastRun.call } });
  expect(entry).toMatchObject({ door: 'schedule', topic: 'Count' });
  await shop.owner.call('undo.run', { of: [entry.id] });
  expect([await runs(), (await lastRun()).undo.undoneByLogin]).toEqual([0, 'admin']);
});

test.runIf(FULL)(
  'a run does not overlap itself, and one that is killed is taken back, shown as failed and not repeated @full',
  async () => {
    const held = await holdRuns();
    await add('0 3 1 1 *', [COUNT, PAUSE]);
    await setDue(Date.now() - HOUR);
    const child = spawn(process.execPath, [CLI, '--store', shop.folder, 'schedule', 'run-due'], { stdio: 'ignore' });
    onTestFinished(() => void child.kill('SIGKILL'));
    await held.reached();
    expect([await runs(), (await lastRun()).verdict]).toEqual([1, 'running']);
    expect(await lookAt((await list()).schedules[0].nextAt)).toEqual([]);
    await expect(shop.owner.call('schedules.runNow', { name: 'Count' })).rejects.toThrow('running just now');
    child.kill('SIGKILL');
    await once(child, 'exit');
    held.release();
    await expect.poll(async () => (await lastRun()).verdict, POLL).toBe('interrupted');
    await expect.poll(() => shop.app.recovery.settle().then(runs), POLL).toBe(0);
    expect(await lookAt(Date.now())).toEqual([]);
  },
);

test.each([
  ['forward', '2027-03-28T01:00Z'],
  ['back', '2027-10-31T00:30Z'],
])('a night on which the clocks go %s has one run', async (_way, moment) => {
  const due = Date.parse(moment);
  await add('30 3 * * *');
  await setDue(due - 20 * HOUR);
  await lookAt(due - 20 * HOUR);
  const ranAt = [];
  for (let at = due - 2 * HOUR; at < due + 3 * HOUR; at += HOUR / 4) if ((await lookAt(at)).length > 0) ranAt.push(at);
  expect([ranAt, await runs()]).toEqual([[due], 2]);
});

test('missed runs become one, a clock that is set back repeats none, and a corrected one does not stop them', async () => {
  const first = await add('0 * * * *');
  const runsAfter = (hours: number) => lookAt(first + hours * HOUR).then(runs);
  const counts = [];
  for (const hours of [-0.1, 0, 24.5, 24.9, 25, 23, 24, 25, 26, 9000, 25.5, 26, 27, 28])
    counts.push(await runsAfter(hours));
  expect(counts).toEqual([0, 1, 2, 2, 3, 3, 3, 3, 4, 5, 5, 5, 5, 6]);
});

test('a run in the backup hours or under shop.lock is put off, even if it had begun', async () => {
  const due = await add('0 * * * *', [COUNT, PAUSE, COUNT]);
  const hours = { MELBIS_BACKUP_TIME_BEGIN: '00:00:00', MELBIS_BACKUP_TIME_END: '23:59:59' };
  const backingUp = { ...shop.app, store: { ...shop.store, config: { ...shop.store.config, ...hours } } };
  expect(await runDue(backingUp, { clock: async () => due })).toEqual([]);

  const lock = join(shop.folder, 'shop.lock');
  const held = await holdRuns();
  const looking = lookAt(due);
  await held.reached();
  await writeFile(lock, '');
  held.release();
  expect([await looking, await lookAt(due), await runs()]).toEqual([[], [], 0]);
  expect(await list()).toMatchObject({ schedules: [{ nextAt: due, lastRun: undefined }], closed: {} });
  await rm(lock);
  await lookAt(due + 60_000);
  expect(await runs()).toBe(2);
});

test('a run that has sent something is never put off, so it sends once', async () => {
  using mock = await startWebMock();
  const php = `function CmdSend() {
    file_get_contents('${mock.url}/parcel', false, stream_context_create(['http' => ['method' => 'POST']]));
    MELBIS()->SqlSelect(0, '${PAUSE}');
    MELBIS()->SqlQuery(0, '${COUNT}');
    return ['result' => true];
  }`;
  await shop.addTool('sample_agent_courier', { commands: { CmdSend: {} }, php });
  const call = { unit: 'SAMPLE_AGENT_COURIER', command: 'CmdSend' };
  await shop.owner.call('web.allow', { unit: call.unit, host: mock.host, maySend: true });
  const due = await add('0 * * * *', [], { work: { call } });
  const [held, lock] = [await holdRuns(), join(shop.folder, 'shop.lock')];
  const looking = lookAt(due);
  await held.reached();
  await writeFile(lock, '');
  held.release();
  await looking;
  await rm(lock);
  expect([await lookAt(due), mock.sends().length, (await lastRun()).verdict]).toEqual([[], 1, 'closed']);
});

test('rows come from an allowed address, and a held run applies those that were shown', async () => {
  let file = 'Runs;Note\n7;first\n';
  let fetches = 0;
  const server = createServer((_request, response) => {
    fetches++;
    response.writeHead(file ? 200 : 404).end(file);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const php = `function CmdSet($user, $in) {
    MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_counter SET runs = :RUNS', ['runs' => $in['rows'][0]['runs']]);
    return ['result' => true];
  }`;
  await shop.addTool('sample_agent_feed', { commands: { CmdSet: { rows: 'jsonl!' } }, php });
  const [call, host] = [{ unit: 'SAMPLE_AGENT_FEED', command: 'CmdSet' }, `127.0.0.1:${server.address().port}`];
  const url = `http://${host}/list.csv?token=sample-secret&key=sample-secret-2`;
  const rowsUrl = { url, columns: { runs: 'Runs' }, numbers: ['runs'] };
  const addFeed = (params?: string) => add('0 * * * *', [], { work: { call: { ...call, params, rowsUrl } } });
  await expect(addFeed()).rejects.toThrow('may not reach');
  await expect(shop.owner.call('tools.run', { ...call, rowsUrl })).rejects.toThrow('may not reach');
  await shop.owner.call('web.allow', { unit: call.unit, host });
  const outsider = shop.as(await shop.addUser('outsider'));
  await expect(outsider.call('tools.previewUrl', { ...call, url: rowsUrl.url })).rejects.toThrow('that you hold');
  expect([(await outsider.call('tools.run', { ...call, rowsUrl })).verdict, fetches]).toEqual(['not_granted', 0]);

  await expect(addFeed('{"rows": [{"runs": 1}]}')).rejects.toThrow('both as a field and as a file');
  const due = await addFeed();
  await shop.owner.call('guards.set', { maxRows: 0 });
  await lookAt(due);
  file = 'Runs;Note\n8;second\n';
  const shown = [
    await list(),
    await shop.owner.call('approvals.list', {}),
    await shop.owner.call('activity.calls', {}),
  ];
  expect(JSON.stringify(shown)).not.toContain('sample-secret');
  await shop.owner.call('approvals.approve', { id: (await lastRun()).request.id });
  await shop.owner.call('guards.set', { maxRows: null });
  expect([await runs(), fetches]).toEqual([7, 1]);

  const context = { client: shop.owner, askedAt: 0 };
  expect((await agentCall(context, { ...call, rows_source: { url: rowsUrl.url } })).text).toContain('["8","second"]');
  await agentCall(context, { ...call, rows_source: rowsUrl });
  file = '';
  await lookAt(due + HOUR);
  expect([await runs(), (await lastRun()).problem.en]).toEqual([8, expect.stringContaining('404')]);
  const entries = await shop.owner.call('activity.calls', { limit: 3 });
  expect(entries).toMatchObject([
    { id: (await lastRun()).call, verdict: 'bad_files', web: [{ status: 404 }] },
    { rehearsed: false, web: [{ status: 200 }] },
    { rehearsed: true, web: [{ status: 200 }] },
  ]);
});

test('a run whose process closes is left to the next one', async () => {
  const due = await add('0 * * * *', [COUNT, PAUSE]);
  const [held, stop] = [await holdRuns(), new AbortController()];
  const looking = runDue({ ...shop.app, signal: stop.signal }, { clock: async () => due });
  await held.reached();
  stop.abort();
  held.release();
  expect([await looking, await runs()]).toEqual([[], 0]);
  await lookAt(due);
  expect(await runs()).toBe(1);
});

test("a run has its employee's rights of that moment, and only they and the owner see it", async () => {
  const userId = await shop.addUser('clerk');
  await expect(add('0 * * * *', [COUNT], { userId })).rejects.toThrow('would be refused');
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  let due = await add('0 * * * *', [COUNT], { userId });
  const stranger = shop.as(await shop.addUser('stranger'));
  expect((await stranger.call('schedules.list', {})).schedules).toEqual([]);
  await expect(stranger.call('schedules.runNow', { name: 'Count' })).rejects.toThrow('no schedule');
  const work = { call: tool.request(COUNT) };
  await expect(stranger.call('schedules.add', { name: 'x', cron: '@daily', work, userId: 1 })).rejects.toThrow(
    'DENIED',
  );
  const verdicts = [];
  for (const change of [
    'DO 0',
    'DELETE FROM ms_agent_tool_right',
    `UPDATE ms_user SET is_blocked = 1 WHERE id = ${userId}`,
    `DELETE FROM ms_user WHERE id = ${userId}`,
  ]) {
    await shop.rows(change);
    await lookAt(due);
    due += HOUR;
    verdicts.push((await lastRun()).verdict);
  }
  expect([verdicts, await runs()]).toEqual([['done', 'not_granted', 'no_right', 'no_right'], 1]);
});

test("guards bind even the owner's schedule, and a held run is not asked for again until it is decided", async () => {
  const due = await add('0 * * * *');
  await shop.owner.call('guards.set', { isPaused: true });
  await lookAt(due);
  expect((await lastRun()).verdict).toBe('closed');
  await shop.owner.call('guards.set', { isPaused: false, maxRows: 0 });
  await lookAt(due + HOUR);
  const { request } = await lastRun();
  expect([request.state, await lookAt(due + 2 * HOUR), await runs()]).toEqual(['waiting', [], 0]);
  await shop.owner.call('approvals.approve', { id: request.id });
  await shop.owner.call('guards.set', { maxRows: null });
  expect(await lastRun()).toMatchObject({ verdict: 'done', written: { tables: [{ table: 'counter' }] } });
  await lookAt(due + 2 * HOUR);
  expect(await runs()).toBe(2);
});

test('a pool is all or nothing, and a paused schedule runs only when asked', async () => {
  const steps = [tool.request(COUNT), tool.request('refuse')];
  const due = await add('0 * * * *', [], { work: { pool: { steps } } });
  await shop.owner.call('schedules.change', { name: 'count', isPaused: true });
  await shop.owner.call('schedules.change', { name: 'Count', cron: '30 * * * *' });
  expect(await lookAt(due + HOUR)).toEqual([]);
  await shop.owner.call('schedules.runNow', { name: 'Count' });
  expect([await lastRun(), await runs()]).toMatchObject([{ verdict: 'module_refused', reason: 'No' }, 0]);
  await shop.owner.call('schedules.change', { name: 'Count', isPaused: false });
  expect((await list()).schedules[0].nextAt % HOUR).toBe(HOUR / 2);
});

test("an agent's schedule waits for a person, who sees all of it", async () => {
  await using agent = await startAgent(['--store', shop.folder, '--as', 'admin']);
  await agent.begin();
  const ask = (more = {}) =>
    agent.call('tool_schedule', { name: 'Asked', cron: '0 6 * * *', ...tool.request(COUNT), ...more });
  expect((await ask({ params: { sql: ['x'.repeat(3000)] } })).text).toContain('read all of the fields');
  expect((await ask({ params: { nope: 1 } })).text).toContain('would be refused');
  const { request } = (await ask()).json.waiting;
  expect([(await ask({ cron: '0 7 * * *' })).json.waiting.request, (await list()).schedules]).toEqual([request, []]);
  expect((await shop.owner.call('approvals.list', {}))[0]).toMatchObject({
    schedule: { name: 'Asked', cron: '0 7 * * *' },
    steps: [{ params: expect.stringContaining('runs + 1') }],
  });
  await expect(shop.owner.call('approvals.approve', { id: request })).rejects.toThrow();
  await shop.owner.call('approvals.approve', { id: request, revision: 2 });
  expect((await agent.call('tool_status', { request })).text).toContain('started the schedule');
  expect([(await list()).schedules, await runs()]).toMatchObject([[{ name: 'Asked', cron: '0 7 * * *' }], 0]);
  expect((await ask()).text).toContain('already');
});

test('a runner is named only while it is heard from, and a copy of the folder runs nothing', async () => {
  await add('0 3 1 1 *');
  await setDue(Date.now() - HOUR);
  expect(await runDue({ ...shop.app, store: { ...shop.store, isHostOverridden: true } })).toEqual([]);
  await shop.rows("REPLACE INTO ms_toolroom_runner VALUES ('host', UNIX_TIMESTAMP() - 90), ('cron', 0)");
  const stop = keepRunning(shop.app, 'server');
  await expect.poll(runs, POLL).toBe(1);
  expect((await list()).runners).toMatchObject([{ kind: 'server' }]);
  await stop();
  expect((await list()).runners).toEqual([]);
});
