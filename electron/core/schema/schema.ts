import { groupBy } from '../../../shared/registry/tree.ts';
import { Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { type Queryable, type Sql, sql } from '../database/sql.ts';
import { say } from './wordings.ts';

export type Column = {
  name: string;
  type: string;
  nullable: boolean;
  primary: boolean;
  /** An index begins with it. */
  isIndexed: boolean;
  isSetOnUpdate: boolean;
  autoIncrement: boolean;
  generated: boolean;
  hasDefault: boolean;
  comment: string;
  /** Null for a column that holds no text. */
  charset: string | null;
};

/** The store's tables by bare name, each with its columns in order. */
export type Schema = Map<string, Column[]>;

export const GENERATED_COLUMN = /(VIRTUAL|STORED) GENERATED/;

type ColumnRow = {
  owner: string;
  name: string;
  type: string;
  nullable: string;
  keyKind: string;
  extra: string;
  fallback: string | null;
  charset: string | null;
  comment: string;
};

/** Reads the tables that carry the store's prefix: all of them, or the named ones. */
export function readSchema(db: Queryable, names?: readonly string[]): Promise<Schema> {
  const chosen = names
    ? sql`AND FIND_IN_SET(SUBSTRING(table_name, CHAR_LENGTH('{DBNICK}_') + 1), ${names.join(',')})`
    : sql``;
  const bare = sql`SUBSTRING(table_name, CHAR_LENGTH('{DBNICK}_') + 1)`;
  return readColumns(db, bare, sql`AND table_name LIKE '{DBNICK}|_%' ESCAPE '|' ${chosen}`);
}

/** Every table of the database, by its full name. */
export function readAllTables(db: Queryable): Promise<Map<string, Column[]>> {
  return readColumns(db, sql`table_name`, sql``);
}

async function readColumns(db: Queryable, tableName: Sql, condition: Sql): Promise<Map<string, Column[]>> {
  const rows = await db.rows<ColumnRow>(sql`
    SELECT ${tableName} AS owner, column_name AS name, column_type AS type,
      is_nullable AS nullable, column_key AS keyKind, extra AS extra, column_default AS fallback, column_comment AS comment,
      character_set_name AS charset
    FROM information_schema.columns
    WHERE table_schema = DATABASE() ${condition}
    ORDER BY ordinal_position`);
  const toColumn = ({ name, type, nullable, keyKind, extra, fallback, comment, charset }: ColumnRow): Column => ({
    name,
    type,
    nullable: nullable === 'YES',
    primary: keyKind === 'PRI',
    isIndexed: keyKind !== '',
    isSetOnUpdate: /on update/i.test(extra),
    autoIncrement: extra.includes('auto_increment'),
    generated: GENERATED_COLUMN.test(extra),
    hasDefault: fallback !== null,
    comment,
    charset,
  });
  return new Map([...groupBy(rows, (row) => row.owner)].map(([owner, columns]) => [owner, columns.map(toColumn)]));
}

export function hasColumn(schema: Schema, table: string, column: string): boolean {
  return schema.get(table)?.some(({ name }) => name === column) ?? false;
}

/** The first character that utf8mb3 lacks, such as an emoji. */
export function wideCharacterIn(text: string): RegExpExecArray | null {
  return /[\u{10000}-\u{10FFFF}]/u.exec(text);
}

/** Why a column cannot keep a value, as a sentence that names the next step. */
export function misfit({ name, type, charset }: Column, value: unknown): Wording | undefined {
  if (typeof value !== 'string') return undefined;
  const wide = (charset === 'utf8mb3' || charset === 'utf8') && wideCharacterIn(value);
  if (wide) return say.columnIsNarrow(name, wide[0]);
  const limit = Number(/^(?:var)?char\((\d+)\)/.exec(type)?.[1]);
  // The database cuts trailing spaces without complaint.
  const length = value.length > limit ? [...value.trimEnd()].length : 0;
  return length > limit ? say.columnIsShort(name, limit, length) : undefined;
}

/** The same for the first of a row's values, by column, that its table cannot keep. */
export function rowMisfit(schema: Schema, table: string, row: Readonly<Record<string, unknown>>): Wording | undefined {
  return schema
    .get(table)
    ?.map((column) => misfit(column, row[column.name]))
    .find(Boolean);
}

export function requireFit(schema: Schema, table: string, row: Readonly<Record<string, unknown>>): void {
  const problem = rowMisfit(schema, table, row);
  if (problem) throw new Refusal('invalid', problem);
}
