import { z } from 'zod';
import type { AllowedHost } from '../web/hosts.ts';
import { type MethodTable, returns } from './method.ts';

const line = z.strictObject({ unit: z.string().min(1).max(200), host: z.string().max(2000) });

/** The hosts that each tool may reach. Only a person changes them. Each method gives the whole list. */
export const webApi = {
  'web.list': { right: 'viewRegistry', input: z.strictObject({}), output: returns<AllowedHost[]>() },
  /** `maySend` lets agents send to the host without asking. */
  'web.allow': {
    writes: 'ungated',
    right: 'saveRegistry',
    input: line.extend({ maySend: z.boolean().default(false) }),
    output: returns<AllowedHost[]>(),
  },
  'web.deny': { writes: 'ungated', right: 'saveRegistry', input: line, output: returns<AllowedHost[]>() },
} satisfies MethodTable;
