export const journalTables: readonly string[] = [];
