import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TablePlace } from '../../shared/call/agentView.ts';
import type { AnswerTable } from '../../shared/call/outcome.ts';

const NEWLINE = 10;

/** Names come from a store, which may be someone else's server, so none is trusted to be a plain file name. */
export function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}_.-]|^\./gu, '_');
}

function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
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

  write(fileName: string, table: AnswerTable, into: string | undefined): TablePlace {
    const file = join(this.#path, plainName(fileName));
    writeFileSync(file, table.jsonl);
    if (into === undefined) return { file };
    const job = join(this.#path, plainName(`${into}.${table.name}.jsonl`));
    const size = statSync(job, { throwIfNoEntry: false })?.size ?? 0;
    const known = this.#jobs.get(job);
    const rows = table.rows + (size === 0 ? 0 : size === known?.size ? known.rows : countLines(readFileSync(job)));
    appendFileSync(job, table.jsonl);
    this.#jobs.set(job, { size: size + table.jsonl.length, rows });
    return { file, job, job_rows: rows };
  }
}
