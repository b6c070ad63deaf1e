import { sql, table } from '../electron/core/database/sql.ts';
import { addTables, addUnits } from '../electron/core/store/init.ts';
import { migrateState } from '../electron/core/store/migrate.ts';
import type { Store } from '../electron/core/store/store.ts';
import { orderTables } from './orderTables.ts';
import { addCatalog } from './samples/catalog.ts';
import { addDictionaries } from './samples/dictionaries.ts';
import { addMemory } from './samples/memory.ts';
import { addOrders } from './samples/orders.ts';
import { addPeople, type SamplePeople } from './samples/people.ts';
import { addRegistry } from './samples/registry.ts';
import { addTasks } from './samples/tasks.ts';
import { addWebHosts } from './samples/webHosts.ts';
import { demoTables } from './tables.ts';

/** Adds the demo's tables, rows and tools to a store that `init` has just made. Returns the people's ids. */
export async function fillDemo(
  { db, folder }: Pick<Store, 'db' | 'folder'>,
  { goods = 3000 }: { goods?: number } = {},
): Promise<SamplePeople> {
  const added = await addTables(db, { ...demoTables, ...orderTables });
  const isMyIsam = await db.first(sql`
    SELECT 1 FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name = '{DBNICK}_agent_tool' AND engine = 'MyISAM'`);
  for (const name of isMyIsam ? added : []) await db.run(sql`ALTER TABLE ${table(name)} ENGINE = MyISAM`);

  const people = await addPeople(db);
  await addRegistry(db, people);
  // A store that has never been opened lacks Toolroom's own tables.
  await migrateState(db);
  await addWebHosts(db);
  await addMemory(db);
  await addDictionaries(db);
  await addTasks(db, people);
  await addCatalog(db, people, goods);
  await addOrders(db, people);
  await addUnits(folder, () => true);
  return people;
}
