export const keyTables: readonly string[] = [];
