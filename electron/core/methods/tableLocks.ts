import { listLocks } from '../store/locks.ts';
import { many, text, truthy, whole } from './arguments.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';

function bareNames(call: ModuleCall, tables: unknown): string[] {
  return many(tables)
    .flatMap((names) => text(names, '$tables').split(','))
    .map((name) => call.session.bareName(name));
}

export const tableLockMethods = {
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
