import { Refusal } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';

/** Id counters and locks, which are never recorded or put back. */
const BOOKKEEPING = new Set(['generator', 'generator_u', 'oper_block']);

/** A table's name without the store's prefix. */
export function bareName({ db }: Pick<Store, 'db'>, table: string): string {
  return table.startsWith(`${db.nick}_`) ? table.slice(db.nick.length + 1) : table;
}

/** It holds tools' signatures, their grants or what each right means, which an agent changes only with a person's approval. */
export function isRegistryTable(store: Store, table: string): boolean {
  return /^(agent_tool(_command|_param|_right)?|oper)$/.test(bareName(store, table));
}

export function isBookkeeping(store: Store, table: string): boolean {
  return BOOKKEEPING.has(bareName(store, table));
}

/** Toolroom's guards, keys and records would mean nothing if a command could write them. */
export function requireStoreTable({ db }: Store, text: string): void {
  if (text.toLowerCase().includes(`${db.nick.toLowerCase()}_toolroom_`))
    throw new Refusal('denied', `a module cannot write Toolroom's own tables`);
}
