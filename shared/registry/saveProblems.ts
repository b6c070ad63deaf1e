import { mapValues } from 'es-toolkit';
import type { Wording } from '../util/refusal.ts';
import {
  type AnyRow,
  changedKeys,
  changeKey,
  findRow,
  mergeChanges,
  parentOf,
  parentRef,
  type RowChange,
  rowKey,
  rowOf,
  rowsOf,
} from './changeSet.ts';
import { defaultProblem, FIELD_TYPES, parseFieldType } from './fields.ts';
import { PROBLEM_WORDINGS } from './problemWordings.ts';
import { type CatalogNode, type Field, type Registry, UNIT_FILE } from './registry.ts';
import { ancestorsOf, childrenOf, parentIn } from './registryEdits.ts';
import { isRights, isTree, type RegistryTable, TABLES } from './tables.ts';
import { groupBy } from './tree.ts';

export type ProblemCode = keyof typeof PROBLEM_WORDINGS;

/** Why the value `key` of a row cannot be saved. */
export type Problem = { table: RegistryTable; row: AnyRow; key: string; code: ProblemCode; detail?: string };

export function problemWording({ code, detail = '' }: Pick<Problem, 'code' | 'detail'>): Wording {
  return mapValues(PROBLEM_WORDINGS[code], (text) => text.replace('{{detail}}', () => detail));
}

type Fault = Omit<Problem, 'table' | 'row'>;

/** Columns count characters, and one may take two of a string's units. */
export function isLongerThan(text: string, max: number): boolean {
  return text.length > max && (text.length > 2 * max || [...text].length > max);
}

/** What is wrong with a row's own values, whatever stands around it. */
function* ownFaults(table: RegistryTable, row: AnyRow): Generator<Fault> {
  const name = row.name ?? '';
  if (isRights(table)) {
    if (!row.userId === !row.groupId) yield { key: 'userId', code: 'noHolder' };
  } else if (name.trim() === '') yield { key: 'name', code: 'noName' };
  else if (table === 'commands' && !/^[A-Za-z_]\w*$/.test(name)) yield { key: 'name', code: 'commandName' };
  else if (table === 'fields' && !/^[\p{L}_][\p{L}\p{N}_.-]*$/u.test(name)) yield { key: 'name', code: 'fieldName' };
  if (table === 'nodes') {
    const { folder, unit } = row as CatalogNode;
    if (!folder && (!UNIT_FILE.test(unit) || unit !== unit.toLowerCase())) yield { key: 'unit', code: 'unitName' };
  }
  if (table === 'fields') {
    const field = row as Field;
    if (!parseFieldType(field.type)) yield { key: 'type', code: 'unknownType', detail: FIELD_TYPES.join(', ') };
    if (defaultProblem(field)) yield { key: 'default', code: 'badDefault', detail: field.type };
  }
  for (const [key, { max }] of Object.entries(TABLES[table].values)) {
    if (max && isLongerThan(row[key] as string, max)) yield { key, code: 'tooLong', detail: String(max) };
  }
}

type Uniqueness = Fault & { table: RegistryTable; identity: (row: AnyRow) => string | undefined };

const UNIQUE: readonly Uniqueness[] = [
  {
    table: 'nodes',
    key: 'unit',
    code: 'sameUnit',
    identity: (node) => (node.folder || !node.unit ? undefined : String(node.unit).toLowerCase()),
  },
  { table: 'commands', key: 'name', code: 'sameName', identity: (row) => `${row.toolId} ${row.name?.toLowerCase()}` },
  { table: 'fields', key: 'name', code: 'sameName', identity: (row) => `${row.commandId} ${row.name?.toLowerCase()}` },
  {
    table: 'fields',
    key: 'type',
    code: 'secondFiles',
    identity: (field) => (parseFieldType(String(field.type))?.base === 'files' ? String(field.commandId) : undefined),
  },
];

/** A row to check, with the row as it is stored now. */
type Candidate = { table: RegistryTable; row: AnyRow; stored: AnyRow | undefined };

function duplicates(next: Registry, candidates: readonly Candidate[]): Problem[] {
  return UNIQUE.flatMap(({ table, identity, key, code }) => {
    const claims = candidates.filter(
      (one) => one.table === table && identity(one.row) && !(one.stored && identity(one.stored) === identity(one.row)),
    );
    if (claims.length === 0) return [];
    const parents = new Set(claims.map(({ row }) => parentOf(table, row)));
    const rivals = rowsOf(next, table).filter((row) => table === 'nodes' || parents.has(parentOf(table, row)));
    const groups = groupBy(rivals, identity);
    return claims.flatMap(({ row }) => {
      const other = groups.get(identity(row))?.find(({ id }) => id !== row.id);
      return other ? [{ table, row, key, code, detail: other.name }] : [];
    });
  });
}

function placeProblems(next: Registry, candidates: readonly Candidate[]): Problem[] {
  return candidates.flatMap(({ table, row, stored }): Problem[] => {
    const { key } = TABLES[table].parent;
    if (table === 'nodes' && row.folder && !stored?.folder && childrenOf(next, 'commands', row.id).length > 0)
      return [{ table, row, key: 'folder', code: 'inFolder' }];
    if (stored?.[key] === row[key] || !parentRef({ table, row })) return [];
    const parent = parentIn(next, { table, row });
    if (!parent) return [{ table, row, key, code: 'noParent' }];
    if (table === 'commands' && parent.row.folder) return [{ table, row, key, code: 'inFolder' }];
    const isInCycle = isTree(table) && ancestorsOf(next, { table, row }).some((above) => above.row === row);
    return isInCycle ? [{ table, row, key, code: 'cycle' }] : [];
  });
}

/** A fault depends on its own value, and these on a second one too. */
const ALSO_DEPENDS: Partial<Record<ProblemCode, string>> = {
  badDefault: 'type',
  unitName: 'folder',
  noHolder: 'groupId',
};

/**
 * What these changes would bring into the registry that cannot be saved. A fault that is stored already does not
 * count, nor does one in a value that `restored`, the revert of an earlier save, puts back.
 */
export function findProblems(
  current: Registry,
  rows: readonly RowChange[],
  restored: readonly RowChange[] = [],
): Problem[] {
  const next = mergeChanges(current, rows);
  const earlier = new Map<string, AnyRow | null>(restored.map((change) => [changeKey(change), change.after]));
  const candidates = rows.flatMap((change): Candidate[] => {
    const { table } = change;
    const row = findRow(next, table, rowOf(change).id);
    return row ? [{ table, row, stored: findRow(current, table, row.id) }] : [];
  });
  const own = candidates.flatMap(({ table, row, stored }) => {
    const brings = ({ key, code }: Fault, known: AnyRow | null = null): boolean =>
      changedKeys(known, row).some((changed) => changed === key || changed === ALSO_DEPENDS[code]);
    return [...ownFaults(table, row)]
      .filter((fault) => brings(fault, stored) && brings(fault, earlier.get(rowKey(table, row.id))))
      .map((fault) => ({ table, row, ...fault }));
  });
  return [...own, ...duplicates(next, candidates), ...placeProblems(next, candidates)];
}

/** What is wrong with these rows as they stand, whether it is stored already or not. */
export function standingProblems(registry: Registry, table: RegistryTable, rows: readonly AnyRow[]): Problem[] {
  const own = rows.flatMap((row) => [...ownFaults(table, row)].map((fault) => ({ table, row, ...fault })));
  const candidates = rows.map((row) => ({ table, row, stored: undefined }));
  return [...own, ...duplicates(registry, candidates)];
}
