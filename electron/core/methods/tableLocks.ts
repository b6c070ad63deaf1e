import { sql, table as storeTable } from '../database/sql.ts';
import { listLocks } from '../locks/locks.ts';
import { many, text, truthy, whole } from './arguments.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';

function bareNames(call: ModuleCall, tables: unknown): string[] {
  return many(tables)
    .flatMap((names) => text(names, '$tables').split(','))
    .map((name) => call.session.bareName(name));
}

async function tablesWithFreeSpace({ store }: ModuleCall): Promise<string[]> {
  const connection = await store.db.hold();
  try {
    // MySQL would answer from statistics that are up to a day old.
    await connection.run(sql`/*!80003 SET SESSION information_schema_stats_expiry = 0 */`);
    const rows = await connection.rows<{ name: string }>(sql`
      SELECT SUBSTRING(table_name, CHAR_LENGTH('{DBNICK}_') + 1) AS name FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_name LIKE '{DBNICK}|_%' ESCAPE '|' AND engine IN ('MyISAM', 'InnoDB') AND data_free > 0`);
    return rows.map(({ name }) => name).filter((name) => !name.startsWith('toolroom_'));
  } finally {
    connection.destroy();
  }
}

export const tableLockMethods = {
  async SqlTableOptimize(call, _line, tables) {
    const report: Record<string, unknown[]> = {};
    for (const name of tables ? bareNames(call, tables) : await tablesWithFreeSpace(call)) {
      report[name] = [
        ...(await call.session.rows(sql`OPTIMIZE TABLE ${storeTable(name)}`)),
        ...(await call.session.rows(sql`ANALYZE TABLE ${storeTable(name)}`)),
      ];
    }
    return report;
  },
  SqlTableChange(call, _line, tables, check = true) {
    if (truthy(check) && call.affectedRows === 0) return false;
    for (const table of bareNames(call, tables)) call.session.changedTables.add(table);
    return Math.floor(Date.now() / 1000);
  },
  SqlTableLock: (call, _line, tables, userId, tries, pauseMs) =>
    call.lock(bareNames(call, tables), whole(userId, '$userId'), tries, pauseMs),
  SqlTableUnlock: (call, _line, tables, userId) =>
    call.locker.release(bareNames(call, tables), whole(userId, '$userId')),
  async SqlTableHeld(call, _line, tables, user) {
    const userId = whole(user, '$userId');
    const elsewhere = bareNames(call, tables).filter((table) => !call.locker.holds([table], userId));
    const locks = elsewhere.length > 0 ? await listLocks(call.store) : [];
    return elsewhere.every((table) =>
      locks.some((lock) => lock.table === table && lock.userId === userId && lock.operation === ''),
    );
  },
} satisfies MethodGroup;
