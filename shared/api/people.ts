import type { MethodTable } from './method.ts';

export const peopleApi = {} satisfies MethodTable;
