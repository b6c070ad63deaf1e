import type { MethodTable } from './method.ts';

export const activityApi = {} satisfies MethodTable;
