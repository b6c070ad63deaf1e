import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { literal } from '../sql/bind.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import type { Statement } from '../sql/session.ts';
import { columnNamed, PLAIN_ENGINE } from '../sql/tableShape.ts';
import { splitsOddly } from '../sql/tokens.ts';
import type { WriteStatement } from '../sql/writeStatement.ts';
import { namedBy, type Target, targetsOf, writtenReferences } from './targets.ts';

const SYNTAX_ERROR = 1064;
/** An unknown or ambiguous table or column. */
const WRONG_NAME = [1052, 1054, 1066, 1109, 1146];
const CHANGES_NO_ROW = /^(USE|START|COMMIT|RELEASE|PREPARE|DEALLOCATE|OPTIMIZE|ANALYZE|CHECK|FLUSH|TABLE|VALUES)$/;
const UNREAD = 'a statement that Toolroom cannot read';

/** A statement with neither `unrecordable` nor `write` is known to change no row of a real table. */
export type Classified = {
  /** What it may do that no record can hold, in words. */
  unrecordable: string[];
  write?: { statement: WriteStatement; targets: Target[] };
};

/** A statement that the server would reject fails here as it would by itself, rather than count as unrecordable. */
export async function requireValid(connection: ModuleConnection, { sql, kind }: Statement): Promise<void> {
  if (/^\W*(PREPARE|EXECUTE|DEALLOCATE|BEGIN)/i.test(sql)) return;
  await connection.send(`PREPARE toolroom_check FROM ${literal(sql)}`).catch((error: unknown) => {
    const number = sqlErrorNumber(error);
    if (!number || number === SYNTAX_ERROR || (kind === 'write' && WRONG_NAME.includes(number))) throw error;
  });
}

/** Every table that it deletes from, and every column that it sets, has been found. */
function isAccountedFor(write: WriteStatement, targets: readonly Target[]): boolean {
  const references = targets.map(({ reference }) => reference);
  const isFound = write.assignments.every((assignment) =>
    targets.some(
      ({ shape, assignments }) =>
        assignments.includes(assignment) &&
        (columnNamed(shape, assignment.column) || shape.names.includes(assignment.column)),
    ),
  );
  const listed = write.verb === 'insert' ? [] : write.listed;
  return targets.length > 0 && isFound && listed.every(({ text }) => namedBy(references, text).length > 0);
}

async function classifyWrite(
  connection: ModuleConnection,
  catalog: Catalog,
  statement: Statement,
  storedCalls: string[],
): Promise<Pick<Classified, 'unrecordable' | 'write'>> {
  const write = await catalog.parse(statement.sql, storedCalls);
  const written = write ? await writtenReferences(write, catalog.shapeOf) : [];
  const foreign = written.find(({ reference }) => !catalog.isLocal(reference))?.reference;
  const targets = write ? await targetsOf(write, catalog.shapeOf) : [];
  const isMisread = connection.ignoresBackslashes && /\\['"]/.test(statement.sql);
  if (!write || isMisread || (!foreign && (targets.length < written.length || !isAccountedFor(write, targets)))) {
    // A read-only session would refuse the statement before it looks at the names, and is opened to no function.
    if (storedCalls.length === 0) await connection.whileWritable(() => requireValid(connection, statement));
    return { unrecordable: [UNREAD] };
  }
  const unrecordable = targets.flatMap(({ shape: { name, isView, isTemporary, engine } }) => {
    if (isView) return `a write to the view ${name}`;
    // The ANSI modes hide a temporary table's engine.
    return isTemporary && engine && !PLAIN_ENGINE.test(engine) ? `a write through the ${engine} table ${name}` : [];
  });
  if (foreign) unrecordable.push(`a write to the database ${foreign.database}`);
  return { unrecordable, write: { statement: write, targets } };
}

async function classifyKind(
  connection: ModuleConnection,
  catalog: Catalog,
  statement: Statement,
  storedCalls: string[],
): Promise<Pick<Classified, 'unrecordable' | 'write'>> {
  switch (statement.kind) {
    case 'write':
      return classifyWrite(connection, catalog, statement, storedCalls);
    case 'alter':
    case 'drop': {
      const unrecordable: string[] = [];
      for (const table of statement.tables)
        if (table.includes('.') || (await catalog.shapeOf({ table }))?.isTemporary === false)
          unrecordable.push(`${statement.kind.toUpperCase()} TABLE ${table}`);
      return { unrecordable };
    }
    case 'other':
      if (CHANGES_NO_ROW.test(statement.verb)) return { unrecordable: [] };
      await requireValid(connection, statement);
      return { unrecordable: [`a ${statement.verb || 'commented'} statement`] };
    default:
      return { unrecordable: [] };
  }
}

/**
 * Decides, before a statement is sent, whether it only reads, writes rows that can be recorded, or cannot be recorded.
 * Whatever is not proved to be one of the first two is the third. Real calls and rehearsals both go by this.
 */
export async function classify(
  connection: ModuleConnection,
  catalog: Catalog,
  statement: Statement,
): Promise<Classified> {
  if (splitsOddly(statement.sql)) return { unrecordable: [UNREAD] };
  const called = await catalog.calledFunctions(statement.sql);
  const { unrecordable, write } = await classifyKind(
    connection,
    catalog,
    statement,
    called.map(({ name }) => name),
  );
  const writers = called.filter(({ mayWrite }) => mayWrite).map(({ name }) => `the function ${name}`);
  return { unrecordable: [...writers, ...unrecordable], write };
}
