import { readFile } from 'node:fs/promises';
import type { Actor } from '../../../shared/access/rights.ts';
import { manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { shippedPath } from '../../base/paths.ts';
import type { WithPhp } from '../php/pool.ts';
import { statUnitFile } from '../unitFiles/unitFiles.ts';
import { saveUnit } from './saveUnit.ts';

/** Adds a library of the shipped set, after those that it includes. One that the store has is left as it is. */
export async function addShippedLibrary(services: WithPhp, actor: Actor, library: string): Promise<void> {
  if (await statUnitFile(services.store, library)) return;
  const shipped = async (name: string) => ({
    name,
    text: await readFile(shippedPath('demo', 'units', name), 'utf8'),
    base: null,
  });
  const [code, manifest] = await Promise.all([shipped(library), shipped(manifestNameOf(library))]);
  for (const included of parseManifest(manifest.text, manifest.name).includes)
    await addShippedLibrary(services, actor, included);
  await saveUnit(services, actor, [code, manifest]);
}
