import { clamp } from 'es-toolkit';
import { limits } from '../../../shared/util/limits.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { literal } from '../sql/bind.ts';
import type { Catalog } from '../sql/catalog.ts';
import { cellLiteral, cellsOf, columnOf, isComparable } from '../sql/cells.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { namesOf } from '../sql/stage.ts';
import { PLAIN_ENGINE, type ShapeColumn, type TableShape } from '../sql/tableShape.ts';
import { Obstacle } from './obstacle.ts';
import { copyingExactly, temporaryName } from './temporary.ts';

/** How long one step of a whole copy should hold the real table. */
const STEP_MS = 20;
/** Without a key, each step of a copy reads past all earlier rows again. */
const MAX_KEYLESS_ROWS = 50_000;

/** The temporary tables of an overlay. MySQL names each only once in a statement, so a second mention takes a duplicate. */
export type Layers = { rows: string; claims: string };

async function requireCopyable(catalog: Catalog, { name, engine }: TableShape): Promise<void> {
  if (!PLAIN_ENGINE.test(engine)) throw new Obstacle(`it writes to ${name}, whose engine ${engine} cannot be copied`);
  if ((await catalog.triggersOf(name)).length > 0)
    throw new Obstacle(`it writes to ${name}, and a copy would not run that table's triggers`);
}

/**
 * A table as a rehearsal has left it. `rows`, with the table's own definition, holds the rows that were written or that
 * a write had to see. `claims` holds their keys, and so hides the real ones. All other rows are read from the real table.
 */
export class Overlay implements Layers {
  readonly rows = temporaryName();
  readonly claims = temporaryName();
  readonly real: TableShape;
  /** `rows` holds the whole table. */
  isWhole = false;
  /** How often it has been read beside other tables, which takes a pass over the real one each time. */
  joins = 0;
  readonly #connection: ModuleConnection;
  readonly #identity: ShapeColumn[];

  private constructor(connection: ModuleConnection, real: TableShape) {
    this.#connection = connection;
    this.real = real;
    this.#identity = real.key.length > 0 ? real.key : real.columns.filter(isComparable);
  }

  static async create(connection: ModuleConnection, catalog: Catalog, real: TableShape): Promise<Overlay> {
    await requireCopyable(catalog, real);
    const overlay = new Overlay(connection, real);
    await copyingExactly(connection, () => connection.whileWritable(() => overlay.#define())).catch(
      (error: unknown) => {
        throw sqlErrorNumber(error)
          ? new Obstacle(`it writes to ${real.name}, which cannot be copied (${messageOf(error)})`)
          : error;
      },
    );
    if (overlay.#identity.length === 0 || real.isAutoGrouped) await overlay.copyWhole();
    return overlay;
  }

  /** True for the real rows, under this alias, that the overlay does not stand for. */
  isUnclaimed(alias: string, claims = this.claims): string {
    const same = this.#identity.map(
      (column) => `${columnOf(claims, column)} ${column.isNullable ? '<=>' : '='} ${columnOf(alias, column)}`,
    );
    return `NOT EXISTS (SELECT 1 FROM ${claims} WHERE ${same.join(' AND ') || 'TRUE'})`;
  }

  /** What a statement reads in the table's place. */
  source(names: readonly string[], { rows, claims }: Layers = this): string {
    if (this.isWhole) return rows;
    const columns = names.map(quoted);
    return `(SELECT ${columns} FROM ${quoted(this.real.name)} WHERE ${this.isUnclaimed(this.real.name, claims)} UNION ALL SELECT ${columns} FROM ${rows})`;
  }

  /** Takes over the real rows of these regions. */
  async pull(alias: string, regions: readonly string[]): Promise<void> {
    if (this.isWhole || regions.length === 0) return;
    const from = `${quoted(this.real.name)} AS ${quoted(alias)}`;
    const identity = namesOf(this.#identity);
    await copyingExactly(this.#connection, async () => {
      for (const region of regions) {
        if ((await this.#copy(alias, `(${region})`)) > 0)
          await this.#connection.send(
            `INSERT IGNORE INTO ${this.claims} (${identity}) SELECT ${identity} FROM ${from} WHERE ${region}`,
          );
      }
    });
  }

  /** Copies in short steps, because on MyISAM a read holds back the shop's writes, and they hold back its reads. */
  async copyWhole(): Promise<void> {
    if (this.isWhole) return;
    const { name, key } = this.real;
    const [first] = key;
    const cap = first ? limits.rehearsalRowsPerTable : MAX_KEYLESS_ROWS;
    const tooLarge = new Obstacle(
      `it uses ${name} in a way that needs a whole copy, and ${first ? 'a table' : 'one without a key'} is copied only up to ${cap} rows`,
    );
    const [[, , , , estimate] = []] = await this.#connection.cells(`SHOW TABLE STATUS WHERE Name = ${literal(name)}`);
    if (Number(estimate) > cap * 1.5) throw tooLarge;
    const smallest = first ? 250 : 5000;
    await copyingExactly(this.#connection, async () => {
      let after = first ? `${columnOf(name, first)} IS NOT NULL` : 'TRUE';
      if (first?.isNullable) await this.#copy(name, `NOT (${after})`);
      for (let copied = 0, step = smallest, isLast = false; !isLast; ) {
        const started = performance.now();
        if (first) {
          const column = columnOf(name, first);
          const [[edge] = []] = await this.#connection.cells(
            `SELECT ${cellsOf(name, [first])} FROM ${quoted(name)} WHERE ${after} ORDER BY ${column} LIMIT ${step - 1}, 1`,
          );
          const bound = cellLiteral(first, edge ?? null);
          copied += await this.#copy(name, edge === undefined ? after : `${after} AND ${column} <= ${bound}`);
          [after, isLast] = [`${column} > ${bound}`, edge === undefined];
        } else {
          const count = await this.#copy(name, 'TRUE', `LIMIT ${copied}, ${step}`);
          [copied, isLast] = [copied + count, count < step];
        }
        if (copied > cap) throw tooLarge;
        step = Math.round(
          clamp((step * STEP_MS) / (performance.now() - started), smallest, Math.min(step * 2, 10_000)),
        );
      }
    });
    this.isWhole = true;
  }

  async #copy(alias: string, where: string, limit = ''): Promise<number> {
    const columns = namesOf(this.real.columns);
    const unclaimed = this.#identity.length > 0 ? this.isUnclaimed(alias) : 'TRUE';
    const select = `SELECT ${columns} FROM ${quoted(this.real.name)} AS ${quoted(alias)} WHERE ${where} AND ${unclaimed} ${limit}`;
    return (await this.#connection.send(`INSERT IGNORE INTO ${this.rows} (${columns}) ${select}`)).affectedRows;
  }

  async #define(): Promise<void> {
    const { name, auto, key, engine } = this.real;
    const send = (sql: string) => this.#connection.send(sql);
    await send(`CREATE TEMPORARY TABLE ${this.rows} LIKE ${quoted(name)}`);
    const [[, definition] = []] = auto ? await this.#connection.cells(`SHOW CREATE TABLE ${quoted(name)}`) : [];
    const nextId = /^\) ENGINE=\w+ AUTO_INCREMENT=(\d+)/m.exec(definition ?? '')?.[1];
    if (nextId) await send(`ALTER TABLE ${this.rows} AUTO_INCREMENT = ${nextId}`);
    const indexed = (this.real.uniques[0] ?? []).map(
      ({ column, length }) => quoted(column.name) + (length ? `(${length})` : ''),
    );
    await send(`CREATE TEMPORARY TABLE ${this.claims} ${key.length > 0 ? `(KEY (${indexed}))` : ''} ENGINE = ${engine}
      SELECT ${namesOf(this.#identity) || '0 AS nothing'} FROM ${quoted(name)} LIMIT 0`);
  }
}
