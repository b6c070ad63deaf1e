import { expect, onTestFinished, test } from 'vitest';
import { POOL } from '../../../shared/api/activity.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { openApp } from '../api/app.ts';
import { insertCalls } from './callRows.ts';
import { Journal } from './journal.ts';

const record = (values = {}) => ({
  at: Date.now(),
  conversation: '',
  callerId: values.userId ?? 1,
  userId: 1,
  door: 'mcp',
  client: 'some-agent',
  unit: 'ACME_AGENT_BIN',
  command: 'CmdList',
  params: '{}',
  attachments: 0,
  rehearsed: false,
  verdict: 'done',
  reason: '',
  ms: 2,
  ...values,
});

test('pages hold every call once, newest first, and filters narrow them', async () => {
  await using shop = await startTestStore();
  for (let n = 0; n < 300; n++)
    shop.app.journal.record(record({ params: `{"n":${n}}`, door: n % 3 ? 'mcp' : 'cli', rehearsed: n === 7 }));
  shop.app.journal.record(record({ command: 'CmdAdd', verdict: 'module_refused', reason: 'Sold 100% out' }));

  const seen = [];
  for (let after: { at: number; id: number } | undefined; ; ) {
    const page = await shop.owner.call('activity.calls', { filter: { command: 'cmdlist' }, after, limit: 70 });
    if (page.length === 0) break;
    seen.push(...page.map((entry) => JSON.parse(entry.params).n));
    after = { at: page.at(-1).at, id: page.at(-1).id };
  }

  expect(seen).toEqual(Array.from({ length: 300 }, (_, n) => 299 - n));
  const count = async (filter: object) => (await shop.owner.call('activity.calls', { filter, limit: 999 })).length;
  expect(await count({ door: 'cli' })).toBe(100);
  expect(await count({ rehearsed: true })).toBe(1);
  expect(await count({ text: '%' })).toBe(1);
  expect(await count({ verdicts: ['crashed', 'module_refused'] })).toBe(1);
  expect(await count({ until: Date.now() - 3_600_000 })).toBe(0);
});

test("an employee sees only their own calls, and not a developer's trial in their name", async () => {
  await using shop = await startTestStore();
  const dana = await shop.addUser('dana');
  const refused = { verdict: 'not_granted', reason: 'Not granted' } as const;
  shop.app.journal.record(record({ userId: dana, ...refused, ms: 4 }));
  shop.app.journal.record(record({ userId: dana, callerId: 1, ...refused }));
  shop.app.journal.record(record({ ms: 9 }));
  const since = Date.now() - 60_000;
  const chart = { filter: { since }, stepMs: 3_600_000 };

  expect(await shop.as(dana).call('activity.calls', {})).toMatchObject([{ login: 'dana', callerLogin: 'dana' }]);
  expect(await shop.as(dana).call('activity.calls', { filter: { userId: 1 } })).toEqual([]);
  expect(await shop.as(dana).call('activity.refusals', {})).toMatchObject([{ count: 1 }]);
  expect(await shop.as(dana).call('activity.chart', chart)).toMatchObject([{ calls: 1, maxMs: 4 }]);
  expect(await shop.owner.call('activity.chart', chart)).toEqual([
    { at: since, calls: 3, refused: 2, meanMs: 5, maxMs: 9 },
  ]);
});

test('refusals are grouped by cause, and missing grants by employee too', async () => {
  await using shop = await startTestStore();
  const [dana, lee] = [await shop.addUser('dana'), await shop.addUser('lee')];
  for (const userId of [dana, lee, dana]) {
    shop.app.journal.record(record({ userId, verdict: 'not_granted' }));
    shop.app.journal.record(record({ userId, verdict: 'bad_fields', reason: `asked by ${userId}` }));
    shop.app.journal.record(record({ userId, verdict: 'cancelled' }));
  }

  expect(await shop.owner.call('activity.refusals', {})).toMatchObject([
    { count: 3, latest: { verdict: 'bad_fields', reason: `asked by ${dana}` } },
    { count: 2, latest: { verdict: 'not_granted', login: 'dana' } },
    { count: 1, latest: { verdict: 'not_granted', login: 'lee' } },
  ]);
});

test('long texts are cut, and a success keeps no message', async () => {
  await using shop = await startTestStore();
  const long = '😀'.repeat(50_000);
  shop.app.journal.record(record({ params: `{"note":"${long}"}`, unit: `x${long}`, verdict: 'crashed', reason: long }));
  shop.app.journal.record(record({ reason: 'The password is hunter2' }));

  const [success, crash] = await shop.owner.call('activity.calls', {});

  expect(success).toMatchObject({ reason: '', isCut: false });
  expect([crash.isCut, crash.params.length, crash.reason.length, crash.unit.length]).toEqual([true, 2000, 1000, 100]);
});

test('the oldest calls go once the journal is full', async () => {
  await using shop = await startTestStore();
  const journal = new Journal(shop.store, 500);
  for (let n = 1; n <= 2000; n++) journal.record(record({ attachments: n }));
  await journal.flush();

  expect(await shop.rows('SELECT MIN(attachments) AS oldest, COUNT(*) AS kept FROM ms_toolroom_call')).toEqual([
    { oldest: 1501, kept: '500' },
  ]);
});

test('a journal that cannot be written fails nobody, and works again afterwards', async () => {
  await using shop = await startTestStore();
  await shop.rows('RENAME TABLE ms_toolroom_call TO ms_away');
  shop.app.journal.record(record());
  await shop.app.journal.flush();
  await shop.rows('RENAME TABLE ms_away TO ms_toolroom_call');
  shop.app.journal.record(record({ command: 'CmdAdd' }));

  expect(await shop.owner.call('activity.calls', {})).toMatchObject([{ command: 'CmdAdd' }]);
});

test('a call that the database was away for is written when it is back, without another to push it', async () => {
  await using shop = await startTestStore();
  using relay = await startRelay(shop.address);
  const app = await openApp(shop.folder, relay.overrides);
  onTestFinished(() => app.close());
  const written = () => shop.rows('SELECT verdict FROM ms_toolroom_call');
  relay.cutAfter(0);
  app.journal.record(record({ verdict: 'crashed' }));
  await app.journal.flush();
  expect(await written()).toEqual([]);

  relay.cutAfter(Number.POSITIVE_INFINITY);
  await expect.poll(written, { timeout: 30_000 }).toEqual([{ verdict: 'crashed' }]);
});

test("a lock's age is on the store's clock, and a plain employee cannot release it", async () => {
  await using shop = await startTestStore({ config: { MELBIS_TIME_ZONE: 'Asia/Tokyo' } });
  const dana = await shop.addUser('dana');
  const since = shop.store.now(new Date(Date.now() - 2 * 3_600_000));
  await shop.rows(`INSERT INTO ms_oper_block VALUES ('brand', NULL, ${dana}, '${since}', 1)`);
  const lock = { table: 'brand', userId: dana, since };

  const [listed] = await shop.owner.call('activity.locks', {});
  expect([listed.login, Math.round(listed.ageSeconds / 3600)]).toEqual(['dana', 2]);
  await expect(shop.as(dana).call('activity.releaseLock', lock)).rejects.toMatchObject({ code: 'denied' });
  expect(await shop.owner.call('activity.releaseLock', lock)).toBe(true);
  expect(await shop.owner.call('activity.locks', {})).toEqual([]);
});

test('a pool that ran as one is counted as its steps, and by itself only where no step shows its failure', async () => {
  await using shop = await startTestStore();
  const pools = [
    ['crashed', ['done', 'crashed']],
    ['done', ['done', 'done']],
    ['timed_out', ['done']],
  ];
  for (const [at, [verdict, steps]] of pools.entries()) {
    const poolId = await insertCalls(shop.db, [record({ at: at * 60_000, unit: '', command: POOL, verdict })]);
    for (const step of steps) shop.app.journal.record(record({ at: at * 60_000, verdict: step, poolId }));
  }
  const chart = (filter = {}) => shop.owner.call('activity.chart', { filter: { since: 0, ...filter }, stepMs: 60_000 });

  expect(await chart()).toMatchObject([
    { calls: 2, refused: 1 },
    { calls: 2, refused: 0 },
    { calls: 2, refused: 1 },
  ]);
  expect(await chart({ command: POOL })).toMatchObject([{ calls: 1 }, { calls: 1 }, { calls: 1 }]);
  expect(await shop.owner.call('activity.refusals', {})).toMatchObject([
    { count: 1, latest: { verdict: 'crashed', command: 'CmdList' } },
    { count: 1, latest: { verdict: 'timed_out' } },
  ]);
});

test('a call is not lost while a backup keeps the journal locked', async () => {
  await using shop = await startTestStore();
  // The error of a lock wait that timed out, without the half minute that a real one takes.
  await shop.rows(`CREATE TRIGGER ms_locked BEFORE INSERT ON ms_toolroom_call FOR EACH ROW
    SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1205`);
  shop.app.journal.record(record());
  await shop.app.journal.flush();
  await shop.rows('DROP TRIGGER ms_locked');

  expect(await shop.owner.call('activity.calls', {})).toMatchObject([{ command: 'CmdList' }]);
});
