import { messageOf } from '../../../shared/util/refusal.ts';
import { sqlErrorNumber } from '../database/databaseErrors.ts';

const DISK_FULL = 1021;
const TABLE_FULL = 1114;

/** The database's disk is full. Many errors only pass on the system's own number for that, which is 28. */
export function isOutOfSpace(error: unknown): boolean {
  const number = sqlErrorNumber(error);
  return [DISK_FULL, TABLE_FULL].includes(number) || (number > 0 && /\berr(or|no|code):? 28\b/i.test(messageOf(error)));
}
