import { chunk, once, pickBy } from 'es-toolkit';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import { NAMING_COLUMNS, nameOf } from '../../../shared/writes/changes.ts';
import type { Thing, ThingId } from '../../../shared/writes/things.ts';
import { sha256 } from '../../base/sha256.ts';
import { list, raw, sql } from '../database/sql.ts';
import { parentOf } from '../schema/links.ts';
import { type Column, hasColumn, readAllTables, type Schema } from '../schema/schema.ts';
import { literal } from '../sql/bind.ts';
import { type Cell, cellsOf, decodeCell, hasKeys, kindOfType, type TypedColumn, textOfCell } from '../sql/cells.ts';
import { BATCH_ROWS, STEP_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import { idOf, type Values, valuesOf } from '../writes/net.ts';
import { isStamp, tableOf } from '../writes/things.ts';
import { CUSTOMERS, firstDetails, hasDetails } from './customers.ts';
import { PRODUCT_ARTICLES, type Products, productTables, readProductWords } from './openCart.ts';

const ARTICLE_COLUMNS = ['code_shop', 'code_prov', 'code_made', ...PRODUCT_ARTICLES];
/** What a thing is called and searched by. */
export const WORD_COLUMNS = [...NAMING_COLUMNS, ...ARTICLE_COLUMNS];

const DICTIONARY = 'key_value';

/** A dictionary's word, such as kPriority3, goes by its caption. The table's other rows are settings, and may be secret. */
function withCaption(table: string, row: Values): Values {
  const word = row.key_name ?? '';
  const isWord = table === DICTIONARY && /^k[A-Z]/.test(word) && !isSecretColumn('', word);
  return isWord && row.value_txt ? { ...row, name: row.value_txt } : row;
}

/** The names and articles in a row. */
export function wordsIn(table: string, stored: Values): Values {
  const row = withCaption(table, stored);
  const cells = WORD_COLUMNS.filter((column) => row[column] && !isSecretColumn(table, column));
  return Object.fromEntries(cells.map((column) => [column, textOfCell(row[column] ?? '').slice(0, 255)]));
}

export function labelOf(words: Values | undefined): Pick<Thing, 'name' | 'code'> {
  const code = ARTICLE_COLUMNS.map((column) => words?.[column]).find(Boolean);
  return pickBy({ name: words && nameOf(words), code: code ?? undefined }, Boolean);
}

function cellOf(value: unknown): Cell {
  return value === null ? null : Buffer.isBuffer(value) ? decodeCell(value) : String(value);
}

/** What the shop calls its rows and keys. Tables go by their bare names. Each read is short, and by key. */
export class Names {
  readonly store: Store;
  readonly schema: Schema = new Map();
  /** OpenCart's products, where Toolroom was added to such a shop. */
  readonly products: Map<string, Products>;
  /** The key columns of every table, even of those without the store's prefix. */
  readonly #keys = new Map<string, string[]>();
  readonly #secretKeyed = new Set<string>();
  readonly #parents = new Map<string, string | undefined>();
  readonly #stamps = new Map<string, boolean>();
  readonly #captions = once(async (): Promise<Map<string, string>> => {
    if (!['key_code', 'key_name', 'value_txt'].every((name) => hasColumn(this.schema, 'key_value', name)))
      return new Map();
    const rows = await this.store.db.rows<{ word: string; caption: string }>(sql`
      SELECT CONCAT(UPPER(key_code), ' ', key_name) AS word, LEFT(value_txt, 255) AS caption FROM {DBNICK}_key_value`);
    return new Map(rows.map(({ word, caption }) => [word, caption]));
  });

  private constructor(store: Store, tables: ReadonlyMap<string, Column[]>) {
    this.store = store;
    for (const [fullName, columns] of tables) {
      const table = bareName(store, fullName);
      const key = columns.filter(({ primary }) => primary).map(({ name }) => name);
      if (table !== fullName) this.schema.set(table, columns);
      this.#keys.set(table, [...this.keyOf(table), ...key]);
      if (key.some((name) => isSecretColumn(fullName, name))) this.#secretKeyed.add(fullName);
    }
    this.products = productTables(
      new Map([...tables].filter(([name]) => bareName(store, name) === name && !this.schema.has(name))),
    );
  }

  static async read(store: Store): Promise<Names> {
    return new Names(store, await readAllTables(store.db));
  }

  keyOf(table: string): string[] {
    return this.#keys.get(table) ?? [];
  }

  /** The id is a digest where the key is a secret, and for a row without a key, which is known by all of its cells. */
  thingIdOf(name: string): ThingId {
    const table = tableOf(name);
    const id = name.slice(table.length + 1);
    const isSecret = id.startsWith('\0') || this.#secretKeyed.has(table);
    return { table: bareName(this.store, table), id: isSecret ? `~${sha256(id).slice(0, 16)}` : id };
  }

  isStamp(table: string, name: string): boolean {
    const address = `${table}.${name}`;
    if (!this.#stamps.has(address)) {
      const isSetOnUpdate = this.schema.get(table)?.find((column) => column.name === name)?.isSetOnUpdate ?? false;
      this.#stamps.set(address, isStamp({ name, isSetOnUpdate }));
    }
    return this.#stamps.get(address) ?? false;
  }

  /** The table whose ids this column holds. */
  parentOf(table: string, column: string): string | undefined {
    if (column === 'tindex') return table;
    if (column === 'order_id' && this.schema.has('orders')) return 'orders';
    const address = `${table}.${column}`;
    if (!this.#parents.has(address))
      this.#parents.set(address, column.endsWith('_id') ? parentOf(table, column, this.schema) : undefined);
    return this.#parents.get(address);
  }

  /** A dictionary is named after its table and column, as STORE_STATUS_KEY, or after one of them, as FILES_STORE. */
  async captionOf(table: string, column: string, word: string): Promise<string | undefined> {
    if (!column.endsWith('_key')) return undefined;
    const parts = table.split('_');
    const codes = [`${table}_${column}`, column, table, ...parts.toReversed().map((part) => `${part}_${column}`)];
    const captions = await this.#captions();
    return codes.map((code) => captions.get(`${code.toUpperCase()} ${word}`)).find(Boolean);
  }

  /** The chosen columns of these rows as they are now, by id. Undefined where the table or its key is not known. */
  async readRows(
    table: string,
    key: readonly string[],
    rows: readonly Values[],
    isWanted: (column: string) => boolean,
  ): Promise<Map<string, Values> | undefined> {
    const all = (this.schema.get(table) ?? []).map(({ name, type }): TypedColumn => ({ name, kind: kindOfType(type) }));
    const keyColumns = key.flatMap((name) => all.find((column) => column.name === name) ?? []);
    if (key.length === 0 || keyColumns.length < key.length) return undefined;
    const columns = [...keyColumns, ...all.filter(({ name }) => !key.includes(name) && isWanted(name))];
    const selected = columns.map((column, at) => `${cellsOf('t', [column])} AS c${at}`);
    const found = new Map<string, Values>();
    for (const some of chunk(rows, STEP_ROWS)) {
      const keys = some.map((row) => key.map((name) => row[name] ?? null));
      const from = `${quoted(`${this.store.db.nick}_${table}`)} t WHERE ${hasKeys('t', keyColumns, keys)}`;
      for (const row of await this.store.db.rows<object>(raw(`SELECT ${selected} FROM ${from}`))) {
        const cells = Object.values(row).map(cellOf);
        found.set(idOf(cells, key.length), valuesOf(columns, cells));
      }
    }
    return found;
  }

  /** The names and articles of those of these rows that are still there. Undefined where that cannot be told. */
  async readWords(table: string, ids: readonly string[]): Promise<Map<string, Values> | undefined> {
    const products = this.products.get(table);
    if (products) return readProductWords(this.store, products, ids);
    const [key, second] = (this.schema.get(table) ?? []).filter(({ primary }) => primary);
    if (!key || second || this.#secretKeyed.has(`${this.store.db.nick}_${table}`)) return undefined;
    const rows = ids.map((id) => ({ [key.name]: id }));
    const wanted = table === DICTIONARY ? [...WORD_COLUMNS, 'value_txt'] : WORD_COLUMNS;
    const found = await this.readRows(table, [key.name], rows, (column) => wanted.includes(column));
    if (!found) return undefined;
    const words = new Map([...found].map(([id, row]) => [id, wordsIn(table, row)]));
    if (table === CUSTOMERS && hasDetails(this.schema)) {
      const nameless = [...words].flatMap(([id, row]) => (nameOf(row) ? [] : id));
      for (const [id, name] of await firstDetails(this.store, nameless)) words.set(id, { name });
    }
    return words;
  }

  /** As they are called now or, once they are gone, as they were called last. */
  async readLabels(table: string, ids: readonly string[]): Promise<Map<string, Thing & { isGone: boolean }>> {
    const present = await this.readWords(table, ids);
    const isGone = (id: string): boolean => present?.has(id) === false;
    const labels = new Map(ids.map((id) => [id, { table, id, ...labelOf(present?.get(id)), isGone: isGone(id) }]));
    const missing = ids.filter((id) => !present?.has(id));
    for (const some of chunk(missing, BATCH_ROWS)) {
      const kept = await this.store.own.rows<{ id: string; name: string; code: string }>(sql`
        SELECT id, name, code FROM {DBNICK}_toolroom_thing
        WHERE table_name = ${raw(literal(table))} AND id IN (${list(some.map((id) => raw(literal(id))))})`);
      for (const { id, name, code } of kept)
        labels.set(id, { table, id, ...labelOf({ name, code_shop: code }), isGone: isGone(id) });
    }
    return labels;
  }
}
