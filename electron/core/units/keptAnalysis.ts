import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Analysis } from '../../../shared/units/unit.ts';
import { version } from '../../base/paths.ts';
import { sha256 } from '../../base/sha256.ts';
import type { WithPhp } from '../php/pool.ts';
import { analyse } from './analyse.ts';

/** Raise it whenever the same code would be analysed differently. */
const ANALYSER = 6;

/**
 * A saved file's analysis, kept in the work folder so that the next start needs neither PHP nor the parser for it.
 * It is only a cache: one that is damaged or cannot be written costs time, and nothing else.
 */
export async function analyseSaved({ store, php }: WithPhp, name: string, text: string): Promise<Analysis> {
  const file = join(store.workFolder, 'analysis', `${name}.json`);
  const key = `${version} ${ANALYSER} ${sha256(text)}`;
  const kept: { key: string; analysis: Analysis } | null = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => null);
  if (kept?.key === key) return kept.analysis;
  const analysis = await analyse(php, text);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 })
    .then(() => writeFile(file, JSON.stringify({ key, analysis })))
    .catch(() => {});
  return analysis;
}
