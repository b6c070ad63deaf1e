import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Store } from '../store/store.ts';

/** One job's private folder. Most jobs never touch it, so it is made only on first use. */
export class Scratch {
  readonly path: string;

  constructor(store: Store) {
    this.path = join(store.workFolder, 'scratch', randomUUID());
  }

  async putUnits(sources: Readonly<Record<string, string>>): Promise<void> {
    for (const [name, code] of Object.entries(sources)) {
      await mkdir(join(this.path, 'units'), { recursive: true, mode: 0o700 });
      await writeFile(join(this.path, 'units', name), code);
    }
  }

  async remove(): Promise<void> {
    if (existsSync(this.path)) await rm(this.path, { recursive: true, force: true });
  }
}
