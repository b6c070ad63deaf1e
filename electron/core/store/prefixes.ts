import { Refusal } from '../../../shared/util/refusal.ts';
import type { Database } from '../database/database.ts';
import { agentTables, coreTables } from '../schema/coreTables.ts';
import { type Column, readAllTables } from '../schema/schema.ts';
import { say } from './wordings.ts';

type Tables = Map<string, Column[]>;

/** The prefixes that Toolroom takes beside another shop's tables: `tr`, `tr2` and so on. */
const GUEST_PREFIX = /^tr\d*$/;

/** Columns that the tables which `init` adds rows to have in every version of a store. */
const SIGNS: Readonly<Record<string, readonly string[]>> = {
  generator: ['table_name', 'gen_value'],
  user: ['login', 'group_id', 'is_blocked'],
  user_group: ['id', 'skey'],
  oper: ['command', 'allow_to'],
};

/** In lower case, since some servers take all spellings for one name. */
async function readTables(db: Database): Promise<Tables> {
  return new Map([...(await readAllTables(db))].map(([name, columns]) => [name.toLowerCase(), columns]));
}

function isStoreTable(tables: Tables, prefix: string, name: string): boolean {
  const columns = tables.get(`${prefix}_${name}`);
  return Boolean(columns && (SIGNS[name] ?? []).every((sign) => columns.some((column) => column.name === sign)));
}

/** Refuses a prefix under which another program has a table of a name that a store needs. */
export async function requireOwnNames(db: Database): Promise<void> {
  const [tables, prefix] = [await readTables(db), db.nick.toLowerCase()];
  // The id counters are made first, so even a store that was left half made has them.
  const isStore = isStoreTable(tables, prefix, 'generator');
  const taken = Object.keys({ ...coreTables, ...agentTables }).find(
    (name) => tables.has(`${prefix}_${name}`) && !(isStore && isStoreTable(tables, prefix, name)),
  );
  if (taken)
    throw new Refusal(
      'conflict',
      `The table ${db.nick}_${taken} belongs to another program. Choose another prefix with --nick.`,
    );
}

/** The prefix that Toolroom has beside a shop's tables already, or else one that no table begins with. */
export async function guestPrefix(db: Database): Promise<string> {
  const tables = await readTables(db);
  const names = [...tables.keys()];
  const stores = names
    .flatMap((name) => /^(.+)_generator$/.exec(name)?.[1] ?? [])
    .filter((prefix) => isStoreTable(tables, prefix, 'generator'));
  const own = stores.find((prefix) => GUEST_PREFIX.test(prefix));
  if (own) return own;
  // A second registry would share neither its people nor its locks.
  if (stores[0]) throw new Refusal('conflict', say.storeAlready(stores[0]));
  for (let number = 1; ; number++) {
    const prefix = number === 1 ? 'tr' : `tr${number}`;
    if (!names.some((name) => name.startsWith(`${prefix}_`))) return prefix;
  }
}
