import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { whenFileIsFree } from '../../base/writeWhole.ts';
import { errorCode } from '../database/databaseErrors.ts';
import type { Store } from '../store/store.ts';

/** Longer than any call may run. */
const LONGEST_LIFE_MS = 3 * 3_600_000;
const HOST = hostname().replace(/\W/g, '').slice(0, 20);
/** A process in a container has the same id at every start. */
const THIS_START = randomUUID().slice(0, 8);

function removeFolder(path: string): Promise<void> {
  return whenFileIsFree(() => rm(path, { recursive: true, force: true }));
}

function isOwnerDead(name: string): boolean {
  const [host, pid, start] = name.split('-');
  if (host !== HOST) return false;
  if (Number(pid) === process.pid) return start !== THIS_START;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Removes the folders that killed processes left. */
export async function sweepScratch(store: Store): Promise<void> {
  const root = join(store.workFolder, 'scratch');
  for (const name of existsSync(root) ? await readdir(root) : []) {
    const changedAt = (await stat(join(root, name)).catch(() => undefined))?.mtimeMs ?? 0;
    if (isOwnerDead(name) || Date.now() - changedAt > LONGEST_LIFE_MS) await removeFolder(join(root, name));
  }
}

/** One job's private folder. Most jobs never touch it, so it is made only on first use. */
export class Scratch {
  readonly path: string;

  constructor(store: Store) {
    this.path = join(store.workFolder, 'scratch', [HOST, process.pid, THIS_START, randomUUID().slice(-12)].join('-'));
  }

  async putUnits(sources: Readonly<Record<string, string>>): Promise<void> {
    for (const [name, code] of Object.entries(sources)) {
      await mkdir(join(this.path, 'units'), { recursive: true, mode: 0o700 });
      await writeFile(join(this.path, 'units', name), code);
    }
  }

  async remove(): Promise<void> {
    if (existsSync(this.path)) await removeFolder(this.path);
  }
}
