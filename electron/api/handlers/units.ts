import type { unitsApi } from '../../../shared/api/units.ts';
import { analyse } from '../../units/analyse.ts';
import { readUnitFile, requireUnitSize } from '../../units/files.ts';
import { saveUnit } from '../../units/saveUnit.ts';
import { readStoreTables } from '../../units/storeTables.ts';
import { listVersions, readVersion } from '../../units/versions.ts';
import type { Handlers } from '../context.ts';

// Check's rules are loaded on first use, so that every door starts fast.
export const unitsHandlers: Handlers<typeof unitsApi> = {
  'units.stamps': async (_input, { store }) => (await import('../../units/readUnits.ts')).readStamps(store),
  'units.describe': async ({ names }, context) => (await import('../../units/readUnits.ts')).readUnits(context, names),
  'units.read': ({ name }, { store }) => readUnitFile(store, name),
  async 'units.analyse'({ name, text }, { php }) {
    requireUnitSize(name, Buffer.byteLength(text));
    return analyse(php, text);
  },
  'units.save': ({ files }, context) => saveUnit(context, context.actor, files),
  'units.versions': ({ name }, { store }) => listVersions(store, name),
  'units.version': ({ name, id }, { store }) => readVersion(store, name, id),
  'units.tables': (_input, { store }) => readStoreTables(store),
  'units.check': async (_input, context) => (await import('../../units/readUnits.ts')).checkStore(context),
};
