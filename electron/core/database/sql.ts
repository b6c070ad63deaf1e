export type SqlValue = string | number | bigint | boolean | null | Buffer;

/** A statement with its values kept apart: `parts` has one more entry than `values`. `{DBNICK}` is the table prefix. */
export class Sql {
  readonly parts: readonly string[];
  readonly values: readonly SqlValue[];

  constructor(parts: readonly string[], values: readonly SqlValue[]) {
    this.parts = parts;
    this.values = values;
  }
}

function interleave(texts: readonly string[], items: readonly (SqlValue | Sql)[]): Sql {
  const parts: string[] = [];
  const values: SqlValue[] = [];
  let open = texts[0] ?? '';
  const bind = (value: SqlValue): void => {
    parts.push(open);
    values.push(value);
    open = '';
  };
  items.forEach((item, index) => {
    if (item instanceof Sql) {
      open += item.parts[0];
      item.values.forEach((value, at) => {
        bind(value);
        open += item.parts[at + 1];
      });
    } else bind(item);
    open += texts[index + 1] ?? '';
  });
  return new Sql([...parts, open], values);
}

/** Binds each interpolated value, and splices in each nested statement. */
export function sql(texts: TemplateStringsArray, ...items: (SqlValue | Sql)[]): Sql {
  return interleave(texts, items);
}

/** Text that the program itself wrote. Never pass it anything from outside. */
export function raw(text: string): Sql {
  return new Sql([text], []);
}

export function list(items: readonly (SqlValue | Sql)[], separator = ', '): Sql {
  return interleave(
    items.map((_, index) => (index === 0 ? '' : separator)),
    items,
  );
}

/** Written out, since a prepared statement for each length of list would fill the server's cache. Empty, it matches no id. */
export function idList(ids: Iterable<number>): Sql {
  return raw([0, ...ids].map(Number).join());
}

export function identifier(name: string): Sql {
  return raw(`\`${name.replaceAll('`', '``')}\``);
}

/** A store's table by its bare name. */
export function table(name: string): Sql {
  return identifier(`{DBNICK}_${name}`);
}

/** `column = value` for each entry, with NULL equal to NULL. True for no entries. */
export function matching(values: Readonly<Record<string, SqlValue>>): Sql {
  const terms = Object.entries(values).map(([column, value]) => sql`${identifier(column)} <=> ${value}`);
  return terms.length === 0 ? raw('TRUE') : list(terms, ' AND ');
}

/** True where the value has `text` in it, with `%` and `_` taken as themselves. */
export function contains(value: Sql, text: string): Sql {
  return sql`${value} LIKE ${`%${text.replace(/[|%_]/g, '|$&')}%`} ESCAPE '|'`;
}

/** Scalars travel as text: the number 0 would match any non-numeric text in a comparison. */
export function asText(value: SqlValue): string | Buffer | null {
  if (value === null || Buffer.isBuffer(value)) return value;
  return typeof value === 'boolean' ? String(Number(value)) : String(value);
}

export type WriteResult = { affectedRows: number; insertId: string };

/** What ids, trees and lists need of a connection, so that they serve the app's pool and a module's session alike. */
export type Queryable = {
  rows<Row>(statement: Sql): Promise<Row[]>;
  run(statement: Sql): Promise<WriteResult>;
};
