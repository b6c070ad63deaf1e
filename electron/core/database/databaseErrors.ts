import { messageOf, Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { say } from './wordings.ts';

export const NO_SUCH_TABLE = 1146;
export const READ_ONLY = 1290;

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** The database's own number for an error, or 0 for any other failure. */
export function sqlErrorNumber(error: unknown): number {
  return error instanceof Error && 'sqlState' in error && 'errno' in error ? Number(error.errno) : 0;
}

const NO_PRIVILEGE = new Set([1044, 1142, 1143, 1227, READ_ONLY]);

export function lacksPrivilege(error: unknown): boolean {
  return NO_PRIVILEGE.has(sqlErrorNumber(error));
}

/** For these two privileges the server says only that the database is denied, as it does of a wrong name. */
const UNNAMED_PRIVILEGES = { 'LOCK TABLES': /^\s*LOCK\s/i, 'CREATE TEMPORARY TABLES': /^\s*CREATE\s+TEMPORARY\s/i };
const missingPrivileges = new WeakMap<Error, Wording>();

/** Gives the statement's error, which now names the privilege if the server left that out. */
export function namingPrivilege(error: unknown, statement: string): unknown {
  if (sqlErrorNumber(error) !== 1044 || !(error instanceof Error)) return error;
  const [privilege] = Object.entries(UNNAMED_PRIVILEGES).find(([, start]) => start.test(statement)) ?? [];
  if (!privilege) return error;
  missingPrivileges.set(error, say.lacksPrivilege(privilege));
  return Object.assign(error, { message: say.lacksPrivilege(privilege).en });
}

/** The server, or the login, has all the connections that it may. */
export function isOverConnectionLimit(error: unknown): boolean {
  const code = errorCode(error);
  if (code === 'ER_USER_LIMIT_REACHED') return messageOf(error).includes('max_user_connections');
  return code === 'ER_TOO_MANY_USER_CONNECTIONS' || code === 'ER_CON_COUNT_ERROR';
}

/** A text has a character that a column's character set lacks. The statement has not begun to run. */
export function isCharsetClash(error: unknown): boolean {
  return [1267, 1270, 1271, 3854, 3988].includes(sqlErrorNumber(error));
}

/** A column cannot keep one of a text's characters. */
export function isUnkeepable(error: unknown): boolean {
  // The same number stands for a text in a column of numbers.
  return (sqlErrorNumber(error) === 1366 && /Incorrect string value/.test(messageOf(error))) || isCharsetClash(error);
}

function isConnectionFailure(error: Error): boolean {
  return (
    ('fatal' in error && error.fatal === true) ||
    ('syscall' in error && error.syscall === 'connect') ||
    [1053, 1927, 4031].includes(sqlErrorNumber(error))
  );
}

/** Puts a failure to reach or use the database into words. Anything else gives undefined. */
export function explainDatabaseError(error: unknown): Refusal | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof Refusal) return error.code === 'no_connection' ? error : undefined;
  const unreachable = (message: Wording): Refusal => new Refusal('no_connection', message);
  const { message } = error;
  const number = sqlErrorNumber(error);
  const missingPrivilege = missingPrivileges.get(error);
  if (missingPrivilege) return new Refusal('denied', missingPrivilege);
  if (isOverConnectionLimit(error)) return new Refusal('busy', say.noConnectionLeft(message));
  if (errorCode(error) === 'ER_USER_LIMIT_REACHED') return new Refusal('busy', say.hourlyLimit(message));
  if (number === NO_SUCH_TABLE && message.includes('_toolroom_'))
    return new Refusal('failed', say.ownTableGone(message));
  if ([1045, 1698].includes(number)) return unreachable(say.wrongPassword(message));
  if (number === 1049) return unreachable(say.noDatabase(message));
  // A login is not told whether a database that it may not open exists.
  if (number === 1044) return unreachable(say.noDatabaseForLogin(message));
  if (number === 1205) return new Refusal('busy', say.lockedTooLong);
  if (number === 1406) return new Refusal('invalid', say.textTooLong(message));
  if (isUnkeepable(error)) return new Refusal('invalid', say.wideCharacter(message));
  if (lacksPrivilege(error)) return new Refusal('denied', say.loginMayNot(message));
  if (['ENOTFOUND', 'EAI_AGAIN'].includes(errorCode(error))) return unreachable(say.unknownHost(message));
  if (errorCode(error).startsWith('HANDSHAKE_')) return unreachable(say.tlsFailed(message));
  return isConnectionFailure(error) ? unreachable(say.notAnswering(message || errorCode(error))) : undefined;
}
