import type { MethodTable } from './method.ts';

export const archiveApi = {} satisfies MethodTable;
