import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { TablePlace } from '../../shared/call/agentView.ts';
import type { AnswerTable } from '../../shared/call/outcome.ts';
import { errorCode } from '../core/database/databaseErrors.ts';

const NEWLINE = 10;
/** Rows may be customers', so only this computer's user reads them. */
export const PRIVATE_FILE = { mode: 0o600 };

/** Names come from a store, which may be someone else's server, so none is trusted to be a plain file name. */
export function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}_.-]|^\./gu, '_');
}

export function countLines(bytes: Uint8Array): number {
  let lines = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}

/** Writes unless a call that ran beside this one, in any process, has just put its own rows there. */
function replaceOlder(file: string, content: Uint8Array, startedAt: number): boolean {
  const lock = `${file}.lock`;
  try {
    mkdirSync(lock);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
  try {
    if (Math.round(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > startedAt) return false;
    writeFileSync(file, content, PRIVATE_FILE);
    // A file that was there already has kept its mode.
    chmodSync(file, PRIVATE_FILE.mode);
    // The disk's own clock is coarser, and may lag behind.
    utimesSync(file, new Date(), new Date());
    return true;
  } finally {
    rmdirSync(lock);
  }
}

/** Where the rows of answers are written. Writes are synchronous, so two calls can never interleave in one file. */
export class TableFolder {
  readonly #path: string;
  /** What each job file held after our last append, so that a growing file is not counted again. */
  readonly #jobs = new Map<string, { size: number; rows: number }>();

  constructor(path: string) {
    this.#path = path;
  }

  /** Called before a command runs, so that a folder which cannot be made stops the call while nothing is written. */
  prepare(): void {
    mkdirSync(this.#path, { recursive: true, mode: 0o700 });
  }

  /** A later call of the command takes the same file. Calls that overlap get numbered ones. */
  write(fileName: string, table: AnswerTable, into: string | undefined, startedAt: number): TablePlace {
    const plain = join(this.#path, plainName(fileName));
    let file = plain;
    for (let copy = 2; !replaceOlder(file, table.jsonl, startedAt); copy++)
      file = plain.replace(/(\.jsonl)?$/, `.${copy}$1`);
    if (into === undefined) return { file };
    const job = join(this.#path, plainName(`${into}.${table.name}.jsonl`));
    const size = statSync(job, { throwIfNoEntry: false })?.size ?? 0;
    const known = this.#jobs.get(job);
    const rows = table.rows + (size === 0 ? 0 : size === known?.size ? known.rows : countLines(readFileSync(job)));
    appendFileSync(job, table.jsonl, PRIVATE_FILE);
    chmodSync(job, PRIVATE_FILE.mode);
    this.#jobs.set(job, { size: size + table.jsonl.length, rows });
    return { file, job, job_rows: rows };
  }
}
