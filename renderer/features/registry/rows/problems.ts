import { type AnyRow, findRow } from '../../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../../shared/registry/registry.ts';
import { standingProblems } from '../../../../shared/registry/saveProblems.ts';
import type { RegistryTable } from '../../../../shared/registry/tables.ts';
import { groupBy } from '../../../../shared/registry/tree.ts';
import { problemText } from '../../../model/draft/problemText.ts';

/** What is wrong with a row, or with one of its values, in words. */
export type ProblemLookup = (id: number, key?: string) => string | undefined;

/** Looks at those of the rows that are in `registry`, so not at the ones that the draft deletes. */
export function problemLookup(registry: Registry, table: RegistryTable, rows: readonly AnyRow[]): ProblemLookup {
  const live = rows.flatMap(({ id }) => findRow(registry, table, id) ?? []);
  const problems = groupBy(standingProblems(registry, table, live), ({ row }) => row.id);
  return (id, key) => {
    const problem = problems.get(id)?.find((one) => key === undefined || one.key === key);
    return problem && problemText(problem);
  };
}
