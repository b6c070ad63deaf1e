import type { FieldPacket } from 'mysql2';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import { secretsInText } from '../../../shared/util/secrets.ts';
import { identifier, type Queryable, raw, sql } from '../database/sql.ts';
import type { StoreConfig } from '../store/config.ts';
import { configSecrets } from './configSecrets.ts';
import { KnownSecrets } from './knownSecrets.ts';
import { namesSecret, SETTING_NAME, SETTING_VALUE, type SecretFields, secretFieldsOf } from './secretFields.ts';

const WRITE_HEAD_CHARACTERS = 500;
const KEPT_SHAPES = 100;
/** Of one secret column. Past this, all that was computed beside it is hidden instead. */
const MOST_VALUES = 100_000;
/** A hash or a token within a longer value. */
const HASH = /\$\w{1,9}\$[\w$./+=,-]{20,}|(?<![\w+/])(?=[a-z+/_]{0,40}\d)[\w+/]{20,}={0,2}/gi;
const VALUE_IN_ERROR = /(?:entry|value:?) '(.*?)'(?= for |$)/gs;

/** As much of a result as is looked at. */
type Rows = { fields: readonly FieldPacket[]; count: number; toLists(): unknown[][] };

type Source = { db: Queryable & { nick: string }; config: StoreConfig };

function isSecretSetting(name: unknown): boolean {
  return typeof name === 'string' && /^[\w./-]{1,100}$/.test(name) && (isSecretColumn('', name) || /_key$/i.test(name));
}

function textOf(cell: unknown): string {
  // Bytes that are no text travel as an object of one value.
  return typeof cell === 'object' ? String(Object.values(cell ?? {})[0] ?? '') : String(cell);
}

/**
 * The secrets that a module has had in its hands: the store's constants, and what it read from secret columns. They are
 * known by value, so one is hidden under any name, and a password that the module has just made is not among them.
 */
export class ReadSecrets {
  /** A statement may have stored a secret, so the answer may tell a new one. */
  mayHaveStored = false;
  readonly #source: Source;
  readonly #known = new KnownSecrets();
  readonly #shapes = new Map<string, SecretFields>();
  /** A value may have been read from one of these without the name that marks it as a secret. */
  readonly #settingsTables = new Set<string>();
  /** Secret columns that SQL computed values from, with those values by the names that it gave them. */
  readonly #computedFrom = new Map<string, { table: string; column: string; computed: Map<string, Set<string>> }>();

  constructor(source: Source) {
    this.#source = source;
    for (const value of configSecrets(source.config)) this.#known.add(value);
  }

  /** Rows are read again only where their columns may hold a secret. */
  noteResult(statement: string, rows: Rows): void {
    const { fields } = rows;
    if (fields.length === 0) this.mayHaveStored ||= namesSecret(statement.slice(0, WRITE_HEAD_CHARACTERS));
    if (rows.count === 0) return;
    const { whole, mixed, sources, settingValues, settingNames, settingsTables } = this.#fieldsOf(statement, fields);
    if (whole.length + mixed.length + settingValues.length === 0) return;
    for (const table of settingsTables) this.#settingsTables.add(table);
    const lists = rows.toLists();
    for (const source of sources) {
      const address = `${source.table}.${source.column}`;
      const computed = this.#computedFrom.get(address)?.computed ?? new Map<string, Set<string>>();
      this.#computedFrom.set(address, { ...source, computed });
      for (const at of mixed) {
        const name = fields[at]?.name ?? '';
        const values = computed.get(name) ?? new Set();
        for (const cells of lists) values.add(textOf(cells[at]));
        computed.set(name, values);
      }
    }
    const isAskedByName = settingNames.length === 0 && namesSecret(statement);
    for (const cells of lists) {
      const isSetting = isAskedByName || settingNames.some((at) => isSecretSetting(cells[at]));
      for (const at of isSetting ? [...whole, ...settingValues] : whole)
        this.#known.add(textOf(cells[at]), fields[at]?.name);
      for (const at of settingValues) this.#addAll(secretsInText(textOf(cells[at])));
      for (const at of mixed) this.#addAll(textOf(cells[at]).match(HASH) ?? []);
    }
  }

  /** The server quotes values that the module never read, such as the one that a unique key already has. */
  noteError(statement: string, message: string): void {
    for (const [, value = ''] of message.matchAll(VALUE_IN_ERROR))
      this.#addAll(namesSecret(statement) || namesSecret(message) ? [value] : (value.match(HASH) ?? []));
  }

  /** All that is known once the module has ended. */
  async known(): Promise<KnownSecrets> {
    for (const table of this.#settingsTables) {
      // A module's own temporary table is not there to be read.
      const rows = await this.#source.db
        .rows<object>(sql`SELECT * FROM ${identifier(table)} LIMIT 10000`)
        .catch(() => []);
      for (const cells of rows.map(Object.entries)) {
        if (!cells.some(([column, cell]) => SETTING_NAME.test(column) && isSecretSetting(cell))) continue;
        for (const [column, cell] of cells) if (SETTING_VALUE.test(column)) this.#known.add(textOf(cell), column);
      }
    }
    this.#settingsTables.clear();
    for (const { table, column, computed } of this.#computedFrom.values()) {
      // Not every table of the statement has the column.
      const rows = await this.#source.db
        .rows<{ cell: unknown }>(
          sql`SELECT DISTINCT CONVERT(${identifier(column)} USING utf8mb4) cell FROM ${identifier(table)} LIMIT ${raw(String(MOST_VALUES + 1))}`,
        )
        .catch(() => []);
      for (const [name, values] of computed)
        for (const value of rows.length > MOST_VALUES ? values : rows.map(({ cell }) => textOf(cell)))
          this.#known.add(value, name);
    }
    this.#computedFrom.clear();
    return this.#known;
  }

  /** Modules run one select many times, with other values. */
  #fieldsOf(statement: string, fields: readonly FieldPacket[]): SecretFields {
    const shape = `${fields.length} ${statement.replace(/= ?(?:\d+|'[^'\\]*')/g, '=')}`;
    const found = this.#shapes.get(shape) ?? secretFieldsOf(statement, fields, this.#source.db.nick);
    if (this.#shapes.size < KEPT_SHAPES) this.#shapes.set(shape, found);
    return found;
  }

  #addAll(values: readonly string[]): void {
    for (const value of values) this.#known.add(value);
  }
}
