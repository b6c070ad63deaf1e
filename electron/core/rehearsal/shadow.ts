import { clamp } from 'es-toolkit';
import { limits } from '../../../shared/util/limits.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { literal } from '../sql/bind.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { sqlErrorNumber } from '../store/databaseErrors.ts';
import { Obstacle } from './obstacle.ts';
import { columnsOf, type Definition, quoted, valuesOf, whileWritable } from './probe.ts';

/** Other engines, such as MERGE and FEDERATED, pass a temporary table's writes on to real ones. */
export const PLAIN_ENGINE = /^(InnoDB|MyISAM|MEMORY|HEAP|Aria)$/i;
/** How long one step of a copy should hold the real table. */
const STEP_MS = 20;
/** Without a key each step must skip all the rows before it. */
const MAX_KEYLESS_ROWS = 20_000;

/** A temporary copy that hides a real table in this session. Names are quoted. */
export type Shadow = {
  table: string;
  /** The rows as they were copied. The real table would not do for comparing: the shop goes on writing to it. */
  baseline: string;
  columns: string[];
  key: string[];
};

async function requireCopyable(
  connection: ModuleConnection,
  table: string,
  { isView, engine }: Definition,
): Promise<void> {
  if (isView) throw new Obstacle(`it writes to ${table}, which is a view`);
  if (!PLAIN_ENGINE.test(engine)) throw new Obstacle(`it writes to ${table}, whose engine ${engine} cannot be copied`);
  const name = literal(table);
  const [triggers, foreignKeys] = await valuesOf(
    connection,
    `SELECT (SELECT COUNT(*) FROM information_schema.triggers WHERE event_object_schema = DATABASE() AND event_object_table = ${name}),
      (SELECT COUNT(*) FROM information_schema.referential_constraints
        WHERE constraint_schema = DATABASE() AND ${name} IN (table_name, referenced_table_name))`,
  );
  if (Number(triggers) > 0) throw new Obstacle(`it writes to ${table}, and a copy would not run that table's triggers`);
  if (Number(foreignKeys) > 0)
    throw new Obstacle(`it writes to ${table}, and a copy would not keep that table's foreign keys`);
}

/** Copies in short steps, because on MyISAM a read holds back the shop's writes, and they hold back its reads. */
async function copyInSteps(
  connection: ModuleConnection,
  name: string,
  { table, baseline, columns, key: [first] }: Shadow,
): Promise<void> {
  const cap = first ? limits.rehearsalRowsPerTable : MAX_KEYLESS_ROWS;
  const tooLarge = new Obstacle(
    `it writes to ${name}, and a table ${first ? '' : 'without a primary key '}is copied only up to ${cap} rows`,
  );
  const [, , , , estimate] = await valuesOf(connection, `SHOW TABLE STATUS WHERE Name = ${literal(name)}`);
  if (Number(estimate) > cap * 1.5) throw tooLarge;
  const copy = `INSERT INTO ${baseline} (${columns}) SELECT ${columns} FROM ${table}`;
  let after = 'TRUE';
  for (let copied = 0, step = 250, isLast = false; !isLast; ) {
    const started = performance.now();
    if (first) {
      const edge = await valuesOf(
        connection,
        `SELECT HEX(CONCAT(${first})), ${first} FROM ${table} WHERE ${after} ORDER BY ${first} LIMIT ${step - 1}, 1`,
      ).then(edgeLiteral);
      copied += (await connection.send(`${copy} WHERE ${after}${edge ? ` AND ${first} <= ${edge}` : ''}`)).affectedRows;
      [after, isLast] = [`${first} > ${edge}`, !edge];
    } else {
      const { affectedRows } = await connection.send(`${copy} LIMIT ${copied}, ${step}`);
      [copied, isLast] = [copied + affectedRows, affectedRows < step];
    }
    if (copied > cap) throw tooLarge;
    step = Math.round(clamp((step * STEP_MS) / (performance.now() - started), 20, Math.min(step * 2, 10_000)));
  }
}

/** A key that is not UTF-8 text comes back as bytes, and is written from its hex form. */
function edgeLiteral([hex, value]: readonly unknown[]): string | undefined {
  if (value === undefined) return undefined;
  return typeof value === 'string' ? literal(value) : `X'${hex}'`;
}

/** Copies rows exactly: an id of 0 and a zero date are kept, where the module's own mode would change or refuse them. */
async function copyingExactly(connection: ModuleConnection, work: () => Promise<unknown>): Promise<void> {
  const [mode] = await valuesOf(connection, 'SELECT @@sql_mode');
  await connection.send("SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'");
  await work();
  await connection.send(`SET SESSION sql_mode = ${literal(mode ?? '')}`);
}

export async function castShadow(
  connection: ModuleConnection,
  name: string,
  definition: Definition,
  number: number,
): Promise<Shadow> {
  await requireCopyable(connection, name, definition);
  const shadow: Shadow = {
    table: quoted(name),
    baseline: `toolroom_before_${number}`,
    ...(await columnsOf(connection, name)),
  };
  const { table, baseline, columns, key } = shadow;
  try {
    await copyingExactly(connection, () =>
      whileWritable(connection, async () => {
        // MyISAM, which fills fastest, and with no key but the one that the comparison joins on.
        await connection.send(
          `CREATE TEMPORARY TABLE ${baseline} ${key.length > 0 ? `(KEY (${key}))` : ''} ENGINE = MyISAM SELECT ${columns} FROM ${table} LIMIT 0`,
        );
        await copyInSteps(connection, name, shadow);
        await connection.send(`CREATE TEMPORARY TABLE toolroom_shape LIKE ${table}`);
        await connection.send(
          `ALTER TABLE toolroom_shape ${definition.nextId ? `AUTO_INCREMENT = ${definition.nextId},` : ''} RENAME ${table}`,
        );
      }),
    );
    // Back under READ ONLY, where this could not reach the real table even if the rename had not hidden it.
    await refill(connection, table, baseline, columns);
  } catch (error) {
    throw sqlErrorNumber(error)
      ? new Obstacle(`it writes to ${name}, which cannot be copied (${messageOf(error)})`)
      : error;
  }
  return shadow;
}

/** Keeps a temporary table's rows aside, for a rollback. */
export function setAside(
  connection: ModuleConnection,
  table: string,
  copy: string,
  columns: readonly string[],
): Promise<void> {
  return copyingExactly(connection, () =>
    whileWritable(connection, () => connection.send(`CREATE TEMPORARY TABLE ${copy} SELECT ${columns} FROM ${table}`)),
  );
}

/** Makes a temporary table hold exactly the rows of another. */
export async function refill(
  connection: ModuleConnection,
  table: string,
  source: string,
  columns: readonly string[],
): Promise<void> {
  await copyingExactly(connection, async () => {
    await connection.send(`DELETE FROM ${table}`);
    await connection.send(`INSERT INTO ${table} (${columns}) SELECT ${columns} FROM ${source}`);
  });
}
