import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { AnswerTable } from '../../shared/call/outcome.ts';
import { limits } from '../../shared/util/limits.ts';
import { logError } from '../base/log.ts';
import { sha256 } from '../base/sha256.ts';
import { countLines, PRIVATE_FILE } from './tableFolder.ts';

const KEPT_FILES = 2000;
const SWEEP_EVERY = 200;

/** JSON lines that hold the wanted row after `skip` line ends. They may stop in mid-line after it. */
export type RowStretch = { total: number; jsonl: Buffer; skip: number };

/** The tables of one caller's latest answers, for `tool_rows`. */
export type KeptRows = {
  /** Gives the name of the call. */
  keep(tables: readonly AnswerTable[]): Promise<string>;
  read(call: string, table: string, offset: number): Promise<RowStretch | undefined>;
};

/** Sorts by time, and cannot be taken for the number of a call that `tool_undo` takes. */
export function newCallName(): string {
  return `r${Date.now().toString(36)}${randomBytes(3).toString('hex')}`;
}

export function tableHash(table: string): string {
  return sha256(table).slice(0, 16);
}

async function sweep(folder: string): Promise<void> {
  let bytes = 0;
  for (const [at, name] of (await readdir(folder)).sort().reverse().entries()) {
    const { size = 0, mtimeMs = 0 } = (await stat(join(folder, name)).catch(() => undefined)) ?? {};
    bytes += size;
    if (at >= KEPT_FILES || bytes > limits.keptRowsBytes || mtimeMs < Date.now() - limits.keptRowsMs)
      await rm(join(folder, name), { force: true });
  }
}

/** On disk, since a client may start a new process for each call. */
export function rowsInFolder(folder: string): KeptRows {
  const fileOf = (call: string, table: string): string => join(folder, `${call}.${tableHash(table)}`);
  let calls = 0;
  let bytes = 0;
  return {
    async keep(tables) {
      const call = newCallName();
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const { name, jsonl } of tables) {
        writeFileSync(fileOf(call, name), jsonl, PRIVATE_FILE);
        bytes += jsonl.length;
      }
      if (calls++ % SWEEP_EVERY === 0 || bytes > limits.keptRowsBytes / 4) {
        bytes = 0;
        void sweep(folder).catch(logError);
      }
      return call;
    },
    async read(call, table, offset) {
      const jsonl = /^\w+$/.test(call) ? await readFile(fileOf(call, table)).catch(() => undefined) : undefined;
      return jsonl && { total: countLines(jsonl), jsonl, skip: offset };
    },
  };
}
