import { Refusal, type Reply } from '../../../shared/util/refusal.ts';
import { logError, logFile } from '../../base/log.ts';
import { errorCode, explainDatabaseError } from './databaseErrors.ts';

const FILE_ADVICE: Readonly<Record<string, string>> = {
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'The disk quota is used up. Free some space and try again.',
  EACCES: "Access to a file was refused. Check the folder's owner and permissions.",
  EPERM: "Access to a file was refused. Check the folder's owner and permissions.",
  EROFS: 'The disk is read-only. Choose another place.',
  EISDIR: 'A folder stands where a file is expected. Name a file.',
  ENOTDIR: 'A file stands where a folder is expected. Check the path.',
  ENOENT: 'A file or folder does not exist. Check the path.',
};

/** Any failure as words for the caller. What nobody expected is logged, and only its reference is given out. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof Error && error.name === 'AbortError') return new Refusal('cancelled', 'Cancelled.');
  const database = explainDatabaseError(error);
  if (database) return database;
  const advice = FILE_ADVICE[errorCode(error)];
  if (advice && error instanceof Error) return new Refusal('failed', `${advice} (${error.message})`);
  return new Refusal('internal', `Toolroom met an unexpected error. See entry ${logError(error)} in ${logFile()}.`);
}

export async function toReply<T>(work: () => Promise<T>): Promise<Reply<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toRefusal(error).toJSON() };
  }
}
