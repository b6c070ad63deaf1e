import { type Cell, hasKeys, LookAlikes } from '../sql/cells.ts';
import type { Reference } from '../sql/references.ts';
import { columnNamed, type ShapeColumn, type TableShape } from '../sql/tableShape.ts';
import type { Trigger } from '../sql/triggers.ts';
import type { Assignment, WriteStatement } from '../sql/writeStatement.ts';
import type { Layout } from './parts.ts';

/** A table that a statement writes, with the assignments that are its own. */
export type WrittenTable = {
  alias: string;
  shape: TableShape;
  assignments: Assignment[];
  /** Those that the statement fires. Only the recorder looks them up. */
  triggers?: Trigger[];
};

/** The same, with the place where the statement names it. */
export type Target = WrittenTable & { reference: Reference };

/** Undefined for a table that does not exist, or that lies in another database. */
export type ShapeOf = (reference: Pick<Reference, 'database' | 'table'>) => Promise<TableShape | undefined>;

/** Letter case tells two aliases apart only on some servers. */
export function namedBy(references: readonly Reference[], name: string): Reference[] {
  const exact = references.filter(({ alias }) => alias === name);
  return exact.length > 0 ? exact : references.filter(({ alias }) => alias.toLowerCase() === name.toLowerCase());
}

/** The references that a statement writes to. A column with no table before it belongs to whichever table has it. */
export async function writtenReferences(
  write: WriteStatement,
  shapeOf: ShapeOf,
): Promise<Pick<Target, 'reference' | 'assignments'>[]> {
  if (write.verb === 'insert') return [{ reference: write.target, assignments: write.assignments }];
  const outer = write.references.filter(({ isOuter }) => isOuter);
  const written = [];
  for (const reference of outer) {
    const isNamed = (name: string): boolean => namedBy(outer, name).includes(reference);
    const isOpen = outer.length > 1 && write.assignments.some(({ qualifier }) => !qualifier);
    const shape = isOpen ? await shapeOf(reference) : undefined;
    const assignments = write.assignments.filter(({ qualifier, column }) =>
      qualifier ? isNamed(qualifier) : !shape || columnNamed(shape, column),
    );
    const isListed = write.listed.length === 0 || write.listed.some(({ text }) => isNamed(text));
    if (write.verb === 'update' ? assignments.length > 0 : isListed) written.push({ reference, assignments });
  }
  return written;
}

/** Those that exist. For the others the statement itself gives the error. */
export async function targetsOf(write: WriteStatement, shapeOf: ShapeOf): Promise<Target[]> {
  const targets: Target[] = [];
  for (const written of await writtenReferences(write, shapeOf)) {
    const shape = await shapeOf(written.reference);
    if (shape) targets.push({ ...written, shape, alias: written.reference.alias });
  }
  return targets;
}

/** The columns that its triggers may set in a row as it is written. */
export function filledByTriggers(
  { shape, triggers = [] }: Pick<Target, 'shape' | 'triggers'>,
  event: Trigger['event'],
): ShapeColumn[] {
  const own = triggers.filter((trigger) => trigger.event === event);
  // A hidden trigger is taken to leave the keys alone. The server's count shows if it does not.
  const isPlain = (column: ShapeColumn): boolean => !shape.uniques.flat().some((part) => part.column === column);
  return shape.columns.filter((column) =>
    own.some(({ fills }) => fills?.includes(column.name.toLowerCase()) ?? isPlain(column)),
  );
}

/** The columns that its assignments change, with those that the server and its triggers set along with them. */
export function setColumns(target: Omit<WrittenTable, 'alias'>): ShapeColumn[] {
  const { shape, assignments } = target;
  const named = [...assignments.map(({ column }) => columnNamed(shape, column)), ...filledByTriggers(target, 'UPDATE')];
  return shape.columns.filter((column) => named.includes(column) || (column.isSetOnUpdate && named.length > 0));
}

/** The names of those that may change in any row. The others are stamped only when one of these does. */
export function assignedNames(target: Omit<WrittenTable, 'alias'>): string[] {
  const named = target.assignments.map(({ column }) => columnNamed(target.shape, column));
  return setColumns(target)
    .filter((column) => !column.isSetOnUpdate || named.includes(column))
    .map(({ name }) => name);
}

/** The key, and then these columns. */
export function layoutOf(shape: TableShape, columns: readonly ShapeColumn[] = shape.columns): Layout {
  const ordered = [...new Set([...shape.key, ...columns])];
  return {
    table: shape.name,
    columns: ordered.map(({ name, kind, encoding }) => ({ name, kind, ...(encoding && { encoding }) })),
    keyLength: shape.key.length,
  };
}

/** A condition on the table's own name that is true for these rows. */
export function regionOf(shape: TableShape, rows: readonly Record<string, Cell>[]): string {
  const known = shape.key.length > 0 ? shape.key : shape.columns.filter(({ name }) => rows[0]?.[name] !== undefined);
  const cells = rows.map((row) => known.map(({ name }) => row[name] ?? null));
  return shape.isKeyed ? hasKeys(shape.name, known, cells) : new LookAlikes(known).add(cells).condition(shape.name);
}
