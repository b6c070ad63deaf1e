import { afterAll, expect, test } from 'vitest';
import { startTestStore } from '../../testing/testStore.ts';

// Only MySQL lets one connection require keys, and the server is shared with other tests.
const shop = await startTestStore({
  config: { MELBIS_DB_COMMAND: 'SET @a = 1 /*!80013 , SESSION sql_require_primary_key = 1 */' },
});
afterAll(() => shop.app.close());
const isMysql = (await shop.rows("SHOW VARIABLES LIKE 'sql_require_primary_key'")).length > 0;

test.runIf(isMysql)('where tables need a primary key, a call is still rehearsed, recorded and undone', async () => {
  await shop.addTables({
    bin: 'id INT AUTO_INCREMENT PRIMARY KEY, n INT',
  });
  await shop.rows('INSERT INTO ms_bin VALUES (1, 0), (2, 0)');
  await shop.addTool('acme_bin', {
    commands: { CmdAdd: {} },
    php: `function CmdAdd() {
      MELBIS()->SqlQuery(__LINE__, 'INSERT INTO ms_bin SELECT 1, 1 ON DUPLICATE KEY UPDATE n = n + 1');
      MELBIS()->SqlQuery(__LINE__, 'INSERT INTO ms_bin (n) VALUES (7)');
      return ['result' => true, 'message' => MELBIS()->SqlSelectValue(__LINE__, 'SELECT @@sql_require_primary_key')];
    }`,
  });
  const tables = [{ table: 'bin', added: 1, changed: 1 }];
  const rehearsed = await shop.run('ACME_BIN', 'CmdAdd', {}, { rehearse: true });
  expect(rehearsed.text ?? rehearsed.message).toBe('1');
  expect(rehearsed.rehearsal).toMatchObject({ tables });
  const { written } = await shop.run('ACME_BIN', 'CmdAdd');
  expect(written).toMatchObject({ tables });
  await shop.owner.call('undo.run', { of: [written.call] });
  expect(await shop.rows('SELECT n FROM ms_bin')).toEqual([{ n: 0 }, { n: 0 }]);
});
