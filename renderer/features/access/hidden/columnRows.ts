import type { HiddenWhy, TableHiddenWhy, TablePrivacy } from '../../../../shared/api/queries.ts';

/** Without `column`, it stands for a table that is hidden whole. */
export type ColumnRow = { name: string; table: string; column?: string; why?: HiddenWhy | TableHiddenWhy | 'opened' };

export function isHidden({ why }: ColumnRow): boolean {
  return why !== undefined && why !== 'opened';
}

export function mayChange({ why }: ColumnRow): boolean {
  return why === undefined || why === 'opened' || why === 'personal' || why === 'chosen';
}

function rowsOfTable({ table, hiddenWhy, columns }: TablePrivacy): ColumnRow[] {
  const rows = columns.map(
    ({ name: column, hiddenWhy: why, isOpened }): ColumnRow => ({
      name: `${table}.${column}`,
      table,
      column,
      why: isOpened ? 'opened' : why,
    }),
  );
  if (!hiddenWhy) return rows;
  // Opening its key opens such a table again.
  return [{ name: table, table, why: hiddenWhy }, ...(hiddenWhy === 'key' ? rows.filter(isHidden) : [])];
}

/** The shop's tables first. */
export function columnRows(tables: readonly TablePrivacy[]): ColumnRow[] {
  const isOwn = ({ hiddenWhy }: TablePrivacy): number => Number(hiddenWhy === 'own');
  return tables.toSorted((one, other) => isOwn(one) - isOwn(other)).flatMap(rowsOfTable);
}
