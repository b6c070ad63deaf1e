import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { MIB } from '../../shared/util/limits.ts';
import { dataPath } from './paths.ts';

const MAX_LOG_BYTES = 5 * MIB;

export function logFile(): string {
  return dataPath('toolroom.log');
}

/** Records a failure that nobody is waiting on, or a bug. Returns a reference to quote to the person. */
export function logError(error: unknown): string {
  const reference = randomBytes(3).toString('hex');
  const entry = `${new Date().toISOString()} [${reference}] ${error instanceof Error ? error.stack : String(error)}\n`;
  try {
    mkdirSync(dataPath(), { recursive: true, mode: 0o700 });
    const size = statSync(logFile(), { throwIfNoEntry: false })?.size ?? 0;
    if (size > MAX_LOG_BYTES) renameSync(logFile(), `${logFile()}.1`);
    appendFileSync(logFile(), entry, { mode: 0o600 });
  } catch {
    // A full disk must not hide the error that it caused.
    process.stderr.write(entry);
  }
  return reference;
}
