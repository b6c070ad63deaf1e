import { Refusal } from '../../../shared/util/refusal.ts';

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** The database's own number for an error, or 0 for any other failure. */
export function sqlErrorNumber(error: unknown): number {
  return error instanceof Error && 'sqlState' in error && 'errno' in error ? Number(error.errno) : 0;
}

const NO_PRIVILEGE = new Set([1044, 1142, 1143, 1227, 1290]);

export function lacksPrivilege(error: unknown): boolean {
  return NO_PRIVILEGE.has(sqlErrorNumber(error));
}

/** A text has a character that a column's character set lacks. The statement has not begun to run. */
export function isCharsetClash(error: unknown): boolean {
  return [1267, 1270, 1271, 3854, 3988].includes(sqlErrorNumber(error));
}

/** A column cannot keep one of a text's characters. */
export function isUnkeepable(error: unknown): boolean {
  return sqlErrorNumber(error) === 1366 || isCharsetClash(error);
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
  const unreachable = (message: string): Refusal => new Refusal('no_connection', message);
  if ([1045, 1698].includes(sqlErrorNumber(error))) {
    return unreachable(`The database refused the user name or password (${error.message}). Check both and try again.`);
  }
  if (sqlErrorNumber(error) === 1049) return unreachable(`${error.message}. Check the database's name.`);
  // A login is not told whether a database that it may not open exists.
  if (sqlErrorNumber(error) === 1044) {
    return unreachable(
      `There is no such database, or this login may not use it (${error.message}). Check the database's name first.`,
    );
  }
  if (sqlErrorNumber(error) === 1205) {
    return new Refusal('busy', 'Another program has kept a table locked for too long. Try again shortly.');
  }
  if (sqlErrorNumber(error) === 1406) {
    return new Refusal('invalid', `A text is too long for the store's table (${error.message}). Shorten it.`);
  }
  if (isUnkeepable(error)) {
    return new Refusal(
      'invalid',
      `The store's table cannot keep a character of this text, such as an emoji (${error.message}). ` +
        'Leave it out, or convert the table to utf8mb4.',
    );
  }
  if (lacksPrivilege(error)) {
    return new Refusal('denied', `The database login may not do this (${error.message}). Use a login that may.`);
  }
  if (['ENOTFOUND', 'EAI_AGAIN'].includes(errorCode(error))) {
    return unreachable(
      `The database's host name is unknown here (${error.message}). If it is a name inside the shop's own network, ` +
        'override the host or connect to a Toolroom server.',
    );
  }
  if (errorCode(error).startsWith('HANDSHAKE_')) {
    return unreachable(`TLS to the database failed (${error.message}). Check the host name and the certificate.`);
  }
  if (!isConnectionFailure(error)) return undefined;
  return unreachable(
    `The database is not answering (${error.message || errorCode(error)}). Check that it is running and reachable, then try again.`,
  );
}
