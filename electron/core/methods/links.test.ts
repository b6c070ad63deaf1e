import { expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore } from '../../testing/testStore.ts';

const ID = 'id INT UNSIGNED PRIMARY KEY';

test.each(['402', '520'] as const)('the links of a store of %s', async (version) => {
  await using shop = await startTestStore({ engine: 'MyISAM', version });
  const php = sandboxOf(shop);
  await shop.addTables({
    topic: ID,
    topic_alt: `${ID}, topic_id INT`,
    topic_filter: `${ID}, topic_id INT`,
    user_task: `${ID}, user_id INT, exec_id INT`,
    provider_group: ID,
    provider: `${ID}, group_id INT`,
    provider_key: ID,
    provider_key_set: `${ID}, provider_id INT, key_id INT`,
    store: `${ID}, provider_id INT`,
    bin: ID,
    files_bin: `${ID}, elem_id INT`,
  });
  await shop.rows('INSERT INTO ms_provider_group VALUES (1), (2)');
  await shop.rows('INSERT INTO ms_provider VALUES (10, 1), (11, 1), (20, 2), (30, 0)');
  await shop.rows('INSERT INTO ms_provider_key_set VALUES (1, 10, NULL), (2, 20, NULL)');
  await shop.rows('INSERT INTO ms_store VALUES (1, 10), (2, 11), (3, 20), (4, 0)');

  expect(
    await php.value(`return [array_column($m->SysDepends('topic'), 'table'), in_array('exec_id', array_column($m->SysDepends('user'), 'key')),
      array_column($m->SysDepends('provider_key'), 'key'), $m->SysRelates('provider')];`),
  ).toEqual([
    version === '520' ? ['topic_alt'] : [],
    version === '520',
    ['key_id'],
    [{ main: 'provider', table: 'store', key: 'provider_id' }],
  ]);
  expect(
    await php.value(`$add = fn () => $m->SysDependAdd('bin', 'files_bin', 'elem_id');
    return [$m->SysDependAdd('provider_group', 'provider', 'group_id'), $add(), $add(), $m->SysFileEntities()];`),
  ).toEqual([false, true, false, ['bin']]);

  for (const rehearse of [true, false]) {
    expect(
      await php.value(
        `return [$m->SysDependCount('provider_group', 1), $m->SysRelateCount('provider_group', 1), $m->SqlDelete(0, 'ms_provider_group', 'id', 1),
        array_column($m->SysDependSweep('provider_group'), 'gone', 'table'), $m->SysRelateSweep('provider_group')];`,
        { rehearse },
      ),
    ).toEqual([
      { provider: 2, provider_key_set: 1 },
      { store: 2 },
      1,
      { provider: 2, provider_key_set: 1 },
      [{ main: 'provider', table: 'store', key: 'provider_id', cleared: 2, busy: false }],
    ]);
  }
  expect((await shop.rows('SELECT provider_id FROM ms_store ORDER BY id')).map((row) => row.provider_id)).toEqual([
    null,
    null,
    20,
    0,
  ]);
});
