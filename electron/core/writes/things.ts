import { groupBy } from '../../../shared/registry/tree.ts';
import type { Link, LinkMap } from '../schema/links.ts';
import type { Catalog } from '../sql/catalog.ts';
import { type Cell, hasKeys } from '../sql/cells.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import type { ShapeColumn, TableShape } from '../sql/tableShape.ts';
import type { ChangeBatch, Values } from './net.ts';
import { readValues } from './trees.ts';

/** A row of `child` hangs on the row of `parent` whose key it holds in `column`. Tables go by their full names. */
export type OwnerLink = { child: string; column: string; parent: string; parentColumn: string };

/** Nothing deletes an order's rows with it, so these are no hard links. They make one thing all the same. */
const ORDER_LINKS = [
  { main: 'orders', table: 'orders_version', key: 'order_id' },
  ...['store', 'option', 'client_field'].map((part) => ({
    main: 'orders_version',
    table: `orders_${part}`,
    key: 'version_id',
  })),
  { main: 'orders_store', table: 'orders_store_option', key: 'order_store_id' },
];

const STAMP_NAME =
  /^(last_)?(updated?|edit(ed)?|modif(y|ied)|changed)_(time|date|at|on|by|user_id)$|^(date|time|last)_(modified|updated?|upd)$/i;

/** The column only tells when, or by whom, its row was last changed. */
export function isStamp({ name, isSetOnUpdate }: Pick<ShapeColumn, 'name' | 'isSetOnUpdate'>): boolean {
  return isSetOnUpdate || STAMP_NAME.test(name);
}

/** Names a row, and the thing that it heads. With an empty table it names a file. */
export function rowName(table: string, id: string): string {
  return `${table}:${id}`;
}

export function tableOf(name: string): string {
  return name.slice(0, name.indexOf(':'));
}

/** In the order of their claim on a row that has several: a product's place in a section belongs to the product. */
export async function ownerLinks(nick: string, { hard, guessed }: LinkMap, catalog: Catalog): Promise<OwnerLink[]> {
  const isNamedAfter = ({ main, table }: Link): boolean => table.startsWith(`${main}_`);
  const links = [
    ...ORDER_LINKS,
    ...hard.filter(({ main }) => main === 'store'),
    ...hard.filter(isNamedAfter),
    ...hard,
    ...guessed.filter(isNamedAfter),
  ].map(({ main, table, key }) => ({
    child: `${nick}_${table}`,
    column: key,
    parent: `${nick}_${main}`,
    parentColumn: 'id',
  }));
  const cascades = (await catalog.foreignKeys())
    .filter(({ onDelete, childColumns }) => onDelete === 'CASCADE' && childColumns.length === 1)
    .map(({ child, childColumns, parent, parentColumns }) => ({
      child,
      column: String(childColumns),
      parent,
      parentColumn: String(parentColumns),
    }));
  return [...links, ...cascades];
}

/**
 * Tells which thing a row or a file belongs to. A thing is a row with the rows that hang on it, and their files. Rows
 * are added first and asked about afterwards, since a later row may join two things: one that moved between them does.
 */
export class Things {
  readonly #connection: ModuleConnection;
  readonly #catalog: Catalog;
  readonly #links: Map<string, OwnerLink[]>;
  readonly #parents: Set<string>;
  /** The paths of the files, by the last part of each, which is what a row knows its file by. */
  readonly #paths: Map<string, string[]>;
  readonly #owners = new Map<string, string>();
  readonly #lookedUp = new Set<string>();

  constructor(connection: ModuleConnection, catalog: Catalog, links: readonly OwnerLink[], paths: readonly string[]) {
    this.#connection = connection;
    this.#catalog = catalog;
    this.#links = groupBy(links, ({ child }) => child);
    this.#parents = new Set(links.map(({ parent }) => parent));
    this.#paths = groupBy(paths, fileName);
  }

  /** Gives, for each change, the name to ask `of` with. */
  async add({ table, key, changes }: ChangeBatch): Promise<string[]> {
    const shape = await this.#catalog.shapeOf({ table });
    const links = await this.#linksOf(shape);
    // The record of a changed row holds only the columns that differ.
    const partial = changes.filter(({ before, after, copies }) => before && after && !copies);
    const keys = partial.map(({ after }) => key.map((name) => after?.[name] ?? null));
    const present = shape?.key.length === key.length ? await this.#read(shape, links, keys) : [];
    const keyIn = (row: Values | null): string => JSON.stringify(key.map((name) => row?.[name]));
    const byKey = new Map(present.map((row) => [keyIn(row), row]));
    const owners: string[] = [];
    const names = changes.map(({ id, before, after }) => {
      const own = rowName(table, id);
      if (links.length + this.#paths.size === 0) return own;
      const rows = [before, after].filter((row) => row !== null).map((row) => ({ ...byKey.get(keyIn(row)), ...row }));
      const found = rows.flatMap((row) => ownerIn(row, links) ?? []);
      const [name = own] = found;
      owners.push(...found);
      // Most rows have nothing hanging on them, and so need not be remembered.
      for (const member of [...found, ...this.#filesIn(rows), ...(this.#parents.has(table) ? [own] : [])])
        this.#join(member, name);
      return name;
    });
    await this.#lookUp(owners);
    return names;
  }

  /** The name of the row that heads the thing. */
  of(name: string): string {
    const passed: string[] = [];
    let head = name;
    for (let owner = this.#owners.get(head); owner; owner = this.#owners.get(head)) {
      passed.push(head);
      head = owner;
    }
    for (const member of passed) this.#owners.set(member, head);
    return head;
  }

  /** The names that are now part of another's thing. */
  joined(): string[] {
    return [...this.#owners.keys()];
  }

  #join(member: string, owner: string): void {
    const [from, to] = [this.of(member), this.of(owner)];
    if (from !== to) this.#owners.set(from, to);
  }

  #filesIn(rows: readonly Values[]): string[] {
    if (this.#paths.size === 0) return [];
    return rows
      .flatMap((row) => Object.values(row))
      .flatMap((cell) => this.#paths.get(fileName(cell ?? '')) ?? [])
      .map((path) => rowName('', path));
  }

  async #linksOf(shape: TableShape | undefined): Promise<OwnerLink[]> {
    const links: OwnerLink[] = [];
    for (const link of (shape && this.#links.get(shape.name)) ?? []) {
      const parent = await this.#catalog.shapeOf({ table: link.parent });
      if (shape?.names.includes(link.column) && parent?.key.map(({ name }) => name).join() === link.parentColumn)
        links.push(link);
    }
    return links;
  }

  async #read(shape: TableShape, links: readonly OwnerLink[], keys: readonly Cell[][]): Promise<Values[]> {
    if (links.length === 0 || keys.length === 0) return [];
    const columns = [...links.map(({ column }) => column), ...(this.#paths.size > 0 ? ['file_name'] : [])];
    return readValues(this.#connection, { shape, alias: shape.name }, columns, hasKeys(shape.name, shape.key, keys));
  }

  /** Follows owners that hang on a row themselves, as an order's version does. */
  async #lookUp(names: readonly string[]): Promise<void> {
    const unknown = new Set(names.filter((name) => this.#links.has(tableOf(name)) && !this.#lookedUp.has(name)));
    for (const name of unknown) this.#lookedUp.add(name);
    for (const [table, ofTable] of groupBy(unknown, tableOf)) {
      const shape = await this.#catalog.shapeOf({ table });
      const links = await this.#linksOf(shape);
      const keys = ofTable.map((name) => [name.slice(table.length + 1)]);
      const owners: string[] = [];
      for (const row of shape ? await this.#read(shape, links, keys) : []) {
        const owner = ownerIn(row, links);
        if (!owner) continue;
        this.#join(rowName(table, row[shape?.key[0]?.name ?? ''] ?? ''), owner);
        owners.push(owner);
      }
      await this.#lookUp(owners);
    }
  }
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** In a link's column, NULL and 0 both mean none. */
function ownerIn(row: Values, links: readonly OwnerLink[]): string | undefined {
  const link = links.find(({ column }) => row[column] && row[column] !== '0');
  return link && rowName(link.parent, row[link.column] ?? '');
}
