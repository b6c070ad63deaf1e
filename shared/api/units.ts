import type { MethodTable } from './method.ts';

/** `login` is null for text that reached the disk by other means, and was kept when a save replaced it. */
export type FileVersion = { id: string; time: string; login: string | null; bytes: number };

export const unitsApi = {} satisfies MethodTable;
