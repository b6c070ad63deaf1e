import { holds } from '../../../shared/access/rights.ts';
import { isOwnTable, readChoices, reasonFor } from '../queries/hiddenColumns.ts';
import type { Context } from '../store/context.ts';
import { type Names, WORD_COLUMNS } from '../things/names.ts';
import { FULL_SIGHT, type Sight } from '../things/showThings.ts';

/** What the storefront itself names. */
const CATALOG = ['store', 'topic', 'brand'];
/** The tables that are known to name no person. An order's name is its number. */
const NAMED_FOR_AGENTS = [...CATALOG, 'orders', 'currency', 'info', 'info_value', 'param', 'param_value'];
/** A number tells nothing by itself. Any other key may be an address or a whole row. */
const PLAIN_ID = /^[-\d[\]",]+$/;

/** `tables` are those whose things the reader may search by name. Without it, all. */
export type Reader = Sight & { seesValues: boolean; tables?: readonly string[] };

/** A history holds other people's calls too, so an agent reads it through the rule that hides columns from its SQL. */
export async function readerOf({ store, actor, caller }: Context, names: Names): Promise<Reader> {
  const { schema } = names;
  const seesValues = holds(actor, 'saveModules');
  if (seesValues && !caller.isAgent) return { ...FULL_SIGHT, seesValues };
  const choices = await readChoices(store);
  const isHidden = (table: string, column: string): boolean => {
    const name = schema.has(table) ? `${store.db.nick}_${table}` : table;
    return isOwnTable(name) || reasonFor(name, column, choices) !== undefined;
  };
  const tables = (seesValues ? NAMED_FOR_AGENTS : CATALOG).filter((table) =>
    schema.get(table)?.every(({ name }) => !WORD_COLUMNS.includes(name) || !isHidden(table, name)),
  );
  for (const [table, parts] of names.products)
    if (Object.values(parts).every((part) => part.columns.every(({ name }) => !isHidden(part.table, name))))
      tables.push(table);
  return {
    isFull: false,
    seesValues,
    tables,
    seesId: (table, id) => PLAIN_ID.test(id) && !names.keyOf(table).some((column) => isHidden(table, column)),
    seesName: (table) => tables.includes(table),
    valuesOf: (table, column) => (!seesValues ? 'none' : isHidden(table, column) ? 'masked' : 'shown'),
  };
}
