import {
  type AnyRow,
  byId,
  changedKeys,
  changeKey,
  findRow,
  mergeChanges,
  PARENTS,
  parentOf,
  type RegistryTable,
  type RowChange,
  rowKey,
  rowOf,
  rowsOf,
} from './changeSet.ts';
import { defaultProblem, FIELD_TYPES, parseFieldType } from './fields.ts';
import { type CatalogNode, type Field, type Registry, UNIT_FILE } from './registry.ts';
import { childrenOf } from './registryEdits.ts';
import { groupBy, layOut } from './tree.ts';

/** Each problem in English, where `{{detail}}` stands for the problem's own detail. */
export const PROBLEM_WORDS = {
  noName: 'Give it a name.',
  commandName: 'A command is named as its PHP function: Latin letters, digits and _, such as CmdList.',
  fieldName: 'A field name starts with a letter or _, and goes on with letters, digits, _, . or -, such as store_id.',
  unitName: 'Name the module file in lower-case Latin letters, digits and _, such as shop_agent_orders.php.',
  tooLong: 'Shorten it to {{detail}} characters.',
  unknownType: 'Choose one of the types: {{detail}}.',
  badDefault: 'The default does not fit the type {{detail}}. Correct it or leave it empty.',
  sameName: '{{detail}} is here already, and letter case does not tell names apart. Choose another name.',
  sameUnit: 'The tool {{detail}} has this module already. Choose another file.',
  secondFiles: 'A command takes one field of type files, and {{detail}} is one already.',
  inFolder: 'A folder cannot have commands. Move them to a tool, or delete them.',
  noParent: 'What it belongs to has been deleted. Move it elsewhere, or take this change back.',
  cycle: 'It would end up inside itself. Move it elsewhere.',
  noHolder: 'A grant names one employee or one group.',
} as const;

export type ProblemCode = keyof typeof PROBLEM_WORDS;

/** Why the value `key` of a row cannot be saved. */
export type Problem = { table: RegistryTable; row: AnyRow; key: string; code: ProblemCode; detail?: string };

export function problemWords({ code, detail = '' }: Problem): string {
  return PROBLEM_WORDS[code].replace('{{detail}}', () => detail);
}

type Fault = Omit<Problem, 'table' | 'row'>;

const MAX_DESCRIPTION = 100_000;

const LENGTHS: Record<RegistryTable, Readonly<Record<string, number>>> = {
  nodes: { name: 255, unit: 100, descr: MAX_DESCRIPTION },
  commands: { name: 100, descr: MAX_DESCRIPTION },
  fields: { name: 100, default: 255, descr: MAX_DESCRIPTION },
  grants: {},
};

/** What is wrong with a row's own values, whatever stands around it. */
function* ownFaults(table: RegistryTable, row: AnyRow): Generator<Fault> {
  const name = row.name ?? '';
  if (table === 'grants') {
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
  for (const [key, length] of Object.entries(LENGTHS[table])) {
    const text = row[key] as string;
    // Columns count characters, and one may take two of a string's units.
    if (text.length > length && [...text].length > length) yield { key, code: 'tooLong', detail: String(length) };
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

/** A judged row, with the row as it is stored now. */
type Judged = { table: RegistryTable; row: AnyRow; stored: AnyRow | undefined };

function duplicates(next: Registry, judged: readonly Judged[]): Problem[] {
  return UNIQUE.flatMap(({ table, identity, key, code }) => {
    const claims = judged.filter(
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

function placeProblems(next: Registry, judged: readonly Judged[]): Problem[] {
  let reachable: ReadonlySet<number> | undefined;
  const isInCycle = (node: AnyRow): boolean => {
    reachable ??= new Set(layOut(next.nodes).map((place) => place.node.id));
    const nodes = byId(next.nodes);
    let above = reachable.has(node.id) ? undefined : nodes.get(parentOf('nodes', node));
    for (let steps = 0; above && above.id !== node.id && steps < nodes.size; steps++) above = nodes.get(above.parentId);
    return above?.id === node.id;
  };
  return judged.flatMap(({ table, row, stored }): Problem[] => {
    const { key, table: parentTable } = PARENTS[table];
    if (table === 'nodes' && row.folder && !stored?.folder && childrenOf(next, 'commands', row.id).length > 0)
      return [{ table, row, key: 'folder', code: 'inFolder' }];
    // A grant of a command that is gone grants nothing, so the save leaves it out.
    if (table === 'grants' || stored?.[key] === row[key] || (table === 'nodes' && row[key] === 0)) return [];
    const parent = findRow(next, parentTable, parentOf(table, row));
    if (!parent) return [{ table, row, key, code: 'noParent' }];
    if (table === 'commands' && parent.folder) return [{ table, row, key, code: 'inFolder' }];
    return table === 'nodes' && isInCycle(row) ? [{ table, row, key, code: 'cycle' }] : [];
  });
}

/** A fault depends on its own value, and these on a second one too. */
const ALSO_DEPENDS: Partial<Record<ProblemCode, string>> = {
  badDefault: 'type',
  unitName: 'folder',
  noHolder: 'groupId',
};

/**
 * What these changes would bring into the registry that cannot be saved. What is stored already is never held against
 * them, nor is a value that `restored`, the revert of an earlier save, puts back.
 */
export function findProblems(
  current: Registry,
  rows: readonly RowChange[],
  restored: readonly RowChange[] = [],
): Problem[] {
  const next = mergeChanges(current, rows);
  const earlier = new Map<string, AnyRow | null>(restored.map((change) => [changeKey(change), change.after]));
  const judged = rows.flatMap((change): Judged[] => {
    const { table } = change;
    const row = findRow(next, table, rowOf(change).id);
    return row ? [{ table, row, stored: findRow(current, table, row.id) }] : [];
  });
  const own = judged.flatMap(({ table, row, stored }) => {
    const brings = ({ key, code }: Fault, known: AnyRow | null = null): boolean =>
      changedKeys(known, row).some((changed) => changed === key || changed === ALSO_DEPENDS[code]);
    return [...ownFaults(table, row)]
      .filter((fault) => brings(fault, stored) && brings(fault, earlier.get(rowKey(table, row.id))))
      .map((fault) => ({ table, row, ...fault }));
  });
  return [...own, ...duplicates(next, judged), ...placeProblems(next, judged)];
}

/** What is wrong with these rows as they stand, whether it is stored already or not. */
export function standingProblems(registry: Registry, table: RegistryTable, rows: readonly AnyRow[]): Problem[] {
  const own = rows.flatMap((row) => [...ownFaults(table, row)].map((fault) => ({ table, row, ...fault })));
  const judged = rows.map((row) => ({ table, row, stored: undefined }));
  return [...own, ...duplicates(registry, judged)];
}
