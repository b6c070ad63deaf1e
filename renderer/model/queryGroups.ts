// A write in one feature outdates another's queries, so the first part of their keys is declared below both.
export const activityQueries = { queryKey: ['activity'] } as const;
export const archiveQueries = { queryKey: ['archive'] } as const;
export const historyQueries = { queryKey: ['history'] } as const;
export const toolsQueries = { queryKey: ['tools'] } as const;
export const unitsQueries = { queryKey: ['units'] } as const;
