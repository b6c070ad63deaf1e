import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { TestStore } from '../../electron/testing/testStore.ts';
import type { Launch } from '../processes.ts';

/** Toolroom 0.1.0, which kept no record of a call's writes. */
export const FIRST_RELEASE = '0.1.0';
const COMMIT = '58725b0';
const FOLDER = resolve('.cache', `toolroom-${COMMIT}`);

/** Builds it from this clone's own history. */
export function installFirstRelease(): void {
  if (existsSync(join(FOLDER, 'dist/cli.js'))) return;
  mkdirSync(FOLDER, { recursive: true });
  execSync(`git archive ${COMMIT} | tar -x -C "${FOLDER}"`);
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund && npx rolldown -c', {
    cwd: FOLDER,
    stdio: ['ignore', 2, 2],
  });
}

export function firstRelease(...args: string[]): Launch {
  return { command: process.execPath, args: [join(FOLDER, 'dist/cli.js'), ...args] };
}

/** It opens no store that a later Toolroom has, so this one is made to look untouched. */
export async function handToFirstRelease(shop: TestStore): Promise<void> {
  for (const row of await shop.rows("SHOW TABLES LIKE 'ms\\_toolroom\\_%'"))
    await shop.rows(`DROP TABLE ${Object.values(row)[0]}`);
}
