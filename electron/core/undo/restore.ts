import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import type { Store } from '../store/store.ts';
import { UndoPlan } from './plan.ts';
import { planKeys } from './planKeys.ts';
import { planOrphaned, planReferred } from './planLinks.ts';
import { planOrder } from './planOrder.ts';
import { planValues } from './planValues.ts';
import type { RestoreStep } from './steps.ts';
import type { TableLink } from './tableLinks.ts';
import type { WayBack } from './wayBack.ts';

const DEADLOCK = 1213;
const MOST_TRIES = 5;
/** Values go back exactly: an id of 0 and a zero date are kept, and nothing cascades a second time. */
const EXACT_SESSION = `SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES', foreign_key_checks = 0, sql_safe_updates = 0, autocommit = 1, lock_wait_timeout = 30`;

export type Restoring = { store: Store; connection: ModuleConnection; catalog: Catalog };

/** Runs `work` on a connection of its own. Its table locks end with it. */
export async function restoring<T>(
  store: Store,
  spares: SpareConnections,
  work: (session: Restoring) => Promise<T>,
): Promise<T> {
  const connection = await spares.take();
  try {
    await connection.send(EXACT_SESSION);
    const result = await work({ store, connection, catalog: new Catalog(store, async () => connection) });
    await connection.send('UNLOCK TABLES');
    void spares.giveBack(connection);
    return result;
  } catch (error) {
    await connection.kill();
    throw error;
  }
}

/** Keeps every other writer out, from the first look at the rows until they are back. */
export async function lockTables(
  { connection, catalog }: Restoring,
  tables: readonly string[],
  links: readonly TableLink[] = [],
): Promise<void> {
  const locks = new Map(
    links.flatMap(({ parent, child }) => [parent, child].map(({ name }): [string, string] => [name, 'READ'])),
  );
  for (const table of tables) if (await catalog.shapeOf({ table })) locks.set(table, 'WRITE');
  if (locks.size > 0)
    await connection.send(`LOCK TABLES ${[...locks].map(([name, mode]) => `${quoted(name)} ${mode}`)}`);
}

function linksFor({ links }: WayBack, steps: readonly RestoreStep[]): TableLink[] {
  return links.filter(({ parent, child }) =>
    steps.some(({ tables }) => tables.has(parent.name) || tables.has(child.name)),
  );
}

/** Works out how these steps go back, by the rows as they are now. It writes nothing. */
export async function planSteps(
  { connection, catalog }: Restoring,
  way: WayBack,
  steps: readonly RestoreStep[],
  locksRows = false,
): Promise<UndoPlan> {
  const plan = new UndoPlan(way.conflicts);
  const planning = { ...way, connection, plan, locksRows };
  for (const step of steps)
    for (const batch of step.batches()) await planValues(planning, await catalog.shapeOf(batch), batch);
  const { keptThings } = way.conflicts;
  // A thing that has to stay may stand in the way of another.
  for (let known = -1; known < keptThings.size; ) {
    known = keptThings.size;
    for (const link of linksFor(way, steps)) {
      await planReferred(planning, link);
      await planOrphaned(planning, link);
    }
    for (const table of plan.tables.values()) {
      await planKeys(connection, plan, table);
      await planOrder(planning, table);
    }
  }
  return plan;
}

/** With `locksRows` the step is one transaction, which is committed after `write`. */
type LockedStep = { plan: UndoPlan; links: TableLink[]; locksRows: boolean };

/** Locks what one step touches, plans it, has it written, and lets go. After a deadlock `write` is called again. */
export async function takeStep(
  session: Restoring,
  way: WayBack,
  step: RestoreStep,
  write: (locked: LockedStep) => Promise<void>,
): Promise<UndoPlan> {
  const { connection, catalog } = session;
  const links = linksFor(way, [step]);
  const engines = links.flatMap(({ parent, child }) => [parent.engine, child.engine]);
  for (const table of step.tables) engines.push((await catalog.shapeOf({ table }))?.engine ?? '');
  // Row locks let the shop's pages read on. One table without them needs LOCK TABLES, which must then name them all.
  const locksRows = engines.every((engine) => engine === 'InnoDB');
  for (let tries = 1; ; tries++) {
    try {
      if (locksRows) {
        // At this level every read locks what it found, and the gaps where it found nothing.
        await connection.send('SET TRANSACTION ISOLATION LEVEL SERIALIZABLE');
        await connection.send('START TRANSACTION');
      } else await lockTables(session, [...step.tables], links);
      const plan = await planSteps(session, way, [step], locksRows);
      await write({ plan, links, locksRows });
      await connection.send(locksRows ? 'COMMIT' : 'UNLOCK TABLES');
      return plan;
    } catch (error) {
      if (!locksRows || sqlErrorNumber(error) !== DEADLOCK || tries === MOST_TRIES) throw error;
      await connection.send('ROLLBACK');
    }
  }
}
