import type { MethodTable } from './method.ts';

export const keysApi = {} satisfies MethodTable;
