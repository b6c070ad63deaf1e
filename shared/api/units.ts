import { z } from 'zod';
import type { Finding } from '../check/finding.ts';
import { UNIT_FILE } from '../registry/registry.ts';
import type { StoreTable } from '../store/storeTable.ts';
import type { Analysis, Unit } from '../units/unit.ts';
import { UNIT_OR_MANIFEST, UNITS_AT_ONCE } from '../units/unitText.ts';
import { type MethodTable, returns } from './method.ts';

/** `login` is null for text that reached the disk by other means, and was kept when a save replaced it. */
export type FileVersion = { id: string; time: string; login: string | null; bytes: number };

const name = z.string().regex(UNIT_OR_MANIFEST);

/** `base` is the text that the edit started from, or null for a new file. */
const fileEdit = z.strictObject({ name, text: z.string(), base: z.string().nullable() });

export type FileEdit = z.infer<typeof fileEdit>;

export const unitsApi = {
  /** Every module's stamp, which changes whenever the module or its manifest does. */
  'units.stamps': { right: 'readModules', input: z.strictObject({}), output: returns<Record<string, string>>() },
  'units.describe': {
    right: 'readModules',
    input: z.strictObject({ names: z.array(z.string().regex(UNIT_FILE)).max(UNITS_AT_ONCE) }),
    output: returns<Unit[]>(),
  },
  'units.read': { right: 'readModules', input: z.strictObject({ name }), output: returns<string | null>() },
  'units.analyse': {
    right: 'saveModules',
    input: z.strictObject({ name: z.string().regex(UNIT_FILE), text: z.string() }),
    output: returns<Analysis>(),
  },
  /** Saves a module, its manifest or both, and returns their texts as written. */
  'units.save': {
    right: 'saveModules',
    writes: true,
    input: z.strictObject({ files: z.array(fileEdit).min(1).max(2) }),
    output: returns<Record<string, string>>(),
  },
  /** Adds the shipped library that a tool started from a table calls, unless the store has it. */
  'units.addTableLibrary': { right: 'saveModules', writes: true, input: z.strictObject({}), output: returns<null>() },
  'units.versions': { right: 'readModules', input: z.strictObject({ name }), output: returns<FileVersion[]>() },
  'units.version': {
    right: 'readModules',
    input: z.strictObject({ name, id: z.string().regex(/^\d{1,20}$/) }),
    output: returns<string>(),
  },
  'units.tables': { right: 'readModules', input: z.strictObject({}), output: returns<StoreTable[]>() },
  'units.check': { right: ['viewRegistry', 'readModules'], input: z.strictObject({}), output: returns<Finding[]>() },
} satisfies MethodTable;
