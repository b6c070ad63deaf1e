import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { step } from './step.ts';

const SOURCE_FOLDERS = ['shared', 'electron', 'renderer', 'demo'];
const SOURCE_FILES = ['package-lock.json', 'rolldown.config.ts', 'vite.config.ts'];
const OUTPUTS = ['dist/cli.js', 'dist/window/index.html'];

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Builds, unless the last build is newer than every source. */
export function buildIfStale(): void {
  const builtAt = Math.min(...OUTPUTS.map(changedAt));
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  if ([...SOURCE_FILES, ...sources].some((path) => changedAt(path) >= builtAt)) step('Building', 'npm run -s build');
}
