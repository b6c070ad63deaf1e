import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { openStore } from '../store/store.ts';
import { addOperationEvent } from './events.ts';

const COMMON = `id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, key_name CHAR(100), data MEDIUMTEXT, state CHAR(32), date_time DATETIME`;

const FORMS = [
  { build: '520', columns: 'user_ids TEXT, group_ids TEXT', stored: { user_ids: '4,17', group_ids: '2' } },
  {
    build: 'between',
    columns: 'user_ids TEXT, group_ids TEXT, proxy_id INT',
    stored: { user_ids: '4,17', proxy_id: 7 },
  },
  {
    build: '531',
    columns: 'user_id INT, princ_id INT, for_users TEXT, for_groups TEXT',
    stored: { for_users: '4,17', for_groups: '2', princ_id: 7 },
  },
];

let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM', version: '520' });
  php = sandboxOf(shop);
  await shop.rows(
    "ALTER TABLE ms_oper ADD event_key CHAR(100) NOT NULL DEFAULT '', ADD event_state CHAR(32) NOT NULL DEFAULT ''",
  );
});
afterAll(() => shop.app.close());

test('a store without the table has no events, and says why none can be added', async () => {
  expect(await php.value('return [$m->SysUserEventList(), $m->SysUserEventLast()];')).toEqual([[], []]);
  await expect(php.value("$m->SysUserEventAdd('kNew');")).rejects.toThrow('no table user_event');
});

describe.each(FORMS)('$build', ({ build, columns, stored }) => {
  beforeAll(async () => {
    await shop.rows('DROP TABLE IF EXISTS ms_user_event');
    await shop.rows(`CREATE TABLE ms_user_event (${COMMON}, ${columns}) ENGINE = MyISAM`);
  });

  test('either form of the arguments is stored, and its data comes back as it went', async () => {
    const [ids, older, newer, isSame, lastId] = await php.value(`$data = [9 => 1.0, 3 => 'Ї', 'big' => PHP_INT_MAX];
      $ids = [$m->SysUserEventAdd('kOld', $data, 'WAIT', [4, 17], [2], 7), $m->SysUserEventAdd(5, 7, 'kNew', 'WAIT', $data, [4, 17], [2]),
        $m->SysUserEventAdd('kOld'), $m->SysUserEventAdd(null, null, 'kNew')];
      return [$ids, $m->SysUserEventLoad(1), $m->SysUserEventLoad(2), $m->SysUserEventLoad(2)['data'] === $data, $m->SqlLastInsertId()];`);
    expect([ids, isSame, lastId]).toEqual([[1, 2, 3, 4], true, 0]);
    expect(older).toMatchObject({ id: 1, key_name: 'kOld', state: 'WAIT', ...stored });
    expect(newer).toMatchObject({ key_name: 'kNew', state: 'WAIT', ...stored, ...(build === '531' && { user_id: 5 }) });
  });

  test('readers filter by their arguments', async () => {
    await shop.rows("UPDATE ms_user_event SET date_time = '2026-01-01' WHERE id < 3");
    expect(
      await php.value(`$ids = fn (...$filter) => array_column($m->SysUserEventList(...$filter), 'id');
      return [$ids(), $ids(1, 'kOld'), $ids(0, '', 'ALONE', 1), $m->SysUserEventLast()['data'], $m->SysUserEventLast('kOld')['id'],
        $m->SysUserEventLast('', '', '2026-06-01')['id'], $m->SysUserEventLast('kNone'), $m->SysUserEventLoad(99)];`),
    ).toEqual([[1, 2, 3, 4], [3], [3], [], 3, 2, [], []]);
  });

  test('of several callers who take an event, one gets it', async () => {
    const take = await php.add("return ['result' => true, 'message' => $m->SysUserEventState(3, 'MINE', 'ALONE')];");
    const answers = await Promise.all([1, 2, 3].map(() => shop.run(take, 'CmdTry')));
    expect(answers.map((answer) => answer.kind === 'answer' && answer.message).sort()).toEqual([
      'ACCEPT',
      'TAKEN',
      'TAKEN',
    ]);
    expect(
      await php.value(`return [$m->SysUserEventState(3, 'MINE'), $m->SysUserEventState(99, 'MINE'), $m->SysUserEventState(1, 'DONE'),
        $m->SysUserEventClear('2026-06-01', ['DONE']), $m->SysUserEventClear('2026-06-01'), count($m->SysUserEventList())];`),
    ).toEqual(['ACCEPT', 'ABSENT', 'ACCEPT', 1, 1, 2]);
  });

  test('an operation that the owner tied to an event writes one', async () => {
    await shop.rows("UPDATE ms_oper SET event_key = 'kRan' WHERE command = 'AGENT_TOOL_EXPORT'");
    const store = await openStore(shop.folder, {});
    const written = [
      await addOperationEvent(store, 5, 'AGENT_TOOL_LIST'),
      await addOperationEvent(store, 5, 'AGENT_TOOL_EXPORT'),
    ];
    await store.close();
    expect(written).toEqual([[], ['user_event']]);
    const event = await php.value('return $m->SysUserEventLast();');
    expect([event.key_name, event.state, event.user_id, event.data]).toEqual([
      ...['kRan', 'ALONE'],
      ...(build === '531'
        ? [5, { command: 'AGENT_TOOL_EXPORT' }]
        : [undefined, { user_id: 5, command: 'AGENT_TOOL_EXPORT' }]),
    ]);
  });
});
