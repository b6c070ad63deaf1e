import { joinWordings, Refusal, type Reply, untranslated, type Wording } from '../../../shared/util/refusal.ts';
import { logError, logFile } from '../../base/log.ts';
import { errorCode, explainDatabaseError } from './databaseErrors.ts';
import { say } from './wordings.ts';

const FILE_ADVICE: Readonly<Record<string, Wording>> = {
  ENOSPC: say.diskFull,
  EDQUOT: say.quotaUsedUp,
  EACCES: say.fileRefused,
  EPERM: say.fileRefused,
  EBUSY: say.fileInUse,
  EROFS: say.diskReadOnly,
  EISDIR: say.isFolder,
  ENOTDIR: say.isFile,
  ENOENT: say.noFile,
};

/** Any failure as words for the caller. What nobody expected is logged, and only its reference is given out. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof Error && error.name === 'AbortError') return new Refusal('cancelled', 'Cancelled.');
  const database = explainDatabaseError(error);
  if (database) return database;
  const advice = FILE_ADVICE[errorCode(error)];
  if (advice && error instanceof Error)
    return new Refusal('failed', joinWordings([advice, untranslated(`(${error.message})`)], ' '));
  return new Refusal('internal', say.unexpected(logError(error), logFile()));
}

export async function toReply<T>(work: () => Promise<T>): Promise<Reply<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toRefusal(error).toJSON() };
  }
}
