import type { MethodTable } from './method.ts';

export const unitsApi = {} satisfies MethodTable;
