import type { unitsApi } from '../../../shared/api/units.ts';
import { TABLE_LIBRARY } from '../../../shared/templates/fromTable.ts';
import type { WithPhp } from '../php/pool.ts';
import type { Handlers } from '../store/context.ts';
import { readUnitFile, requireUnitSize } from '../unitFiles/unitFiles.ts';
import { listVersions, readVersion } from '../unitFiles/unitVersions.ts';
import { analyse } from './analyse.ts';
import { saveUnit } from './saveUnit.ts';
import { addShippedLibrary } from './shippedLibraries.ts';
import { readStoreTables } from './storeTables.ts';

// Check's rules are loaded on first use, so that every door starts fast.
export const unitsHandlers: Handlers<typeof unitsApi, WithPhp> = {
  'units.stamps': async (_input, { store }) => (await import('./readUnits.ts')).readStamps(store),
  'units.describe': async ({ names }, context) => (await import('./readUnits.ts')).readUnits(context, names),
  'units.read': ({ name }, { store }) => readUnitFile(store, name),
  async 'units.analyse'({ name, text }, { php }) {
    requireUnitSize(name, Buffer.byteLength(text));
    return analyse(php, text);
  },
  'units.save': ({ files }, context) => saveUnit(context, context.actor, files),
  'units.addTableLibrary': (_input, context) =>
    addShippedLibrary(context, context.actor, TABLE_LIBRARY).then(() => null),
  'units.versions': ({ name }, { store }) => listVersions(store, name),
  'units.version': ({ name, id }, { store }) => readVersion(store, name, id),
  'units.tables': (_input, { store }) => readStoreTables(store),
  'units.check': async (_input, context) => (await import('./readUnits.ts')).checkStore(context),
};
