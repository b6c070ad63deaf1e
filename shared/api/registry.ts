import { z } from 'zod';
import type { Registry } from '../registry.ts';
import { type MethodTable, returns } from './method.ts';

export const registryApi = {
  'registry.get': { right: 'viewRegistry', input: z.strictObject({}), output: returns<Registry>() },
} satisfies MethodTable;
