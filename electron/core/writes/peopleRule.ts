import { omitBy } from 'es-toolkit';
import { groupHolder, userHolder } from '../../../shared/access/access.ts';
import { type Actor, OWNER_ID } from '../../../shared/access/rights.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import { type Manager, readManager } from '../people/manager.ts';
import { say } from '../people/wordings.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { Halt } from '../sql/session.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import { netChanges } from './net.ts';
import type { PartHandle } from './parts.ts';
import type { PlannedChange, PlannedWrite } from './plannedWrite.ts';

/** In `after`, a column that is written with a value not known beforehand is undefined. */
type Rule = (
  manager: Manager,
  change: Pick<PlannedChange, 'before' | 'after'>,
  operations: Map<string, string>,
) => void;

function requireKnown({ after }: Pick<PlannedChange, 'after'>, columns: readonly string[]): void {
  const unknown = columns.find((name) => after && name in after && after[name] === undefined);
  if (unknown)
    throw new Refusal('denied', {
      en: `Only the owner may set ${unknown} to a value that cannot be checked beforehand. Give the value itself.`,
      ru: `Записать в ${unknown} значение, которое нельзя проверить заранее, может только владелец. Укажите само значение.`,
      uk: `Записати в ${unknown} значення, яке не можна перевірити заздалегідь, може лише власник. Укажіть саме значення.`,
    });
}

const changeUser: Rule = (manager, change) => {
  const { users, groups } = manager.people;
  const { before, after } = change;
  requireKnown(change, ['group_id', 'add_group_id', ...(before ? ['is_blocked'] : [])]);
  const user = users.find(({ id }) => id === Number(before?.id));
  const sets = (name: string): boolean => after !== null && name in after;
  const takesOver =
    ['login', 'pass_code', 'pass_key', 'group_id', 'add_group_id'].some(sets) ||
    (sets('id') && after?.id !== before?.id);
  const unblocks = sets('is_blocked') && !Number(after?.is_blocked);
  if (user && (!after || takesOver || unblocks || (user.id === OWNER_ID && sets('is_blocked'))))
    manager.requireAllOf(
      userHolder(user.id),
      unblocks ? say.unblock : sets('pass_code') ? say.setPassword : say.changeLogin,
    );
  for (const group of groups.filter(({ id }) =>
    [after?.group_id, after?.add_group_id].some((given) => Math.round(Number(given)) === id),
  ))
    manager.requireAllOf(groupHolder(group.id), say.addToGroup);
};

const changeRight: Rule = (manager, { before, after }, operations) => {
  const { users, groups } = manager.people;
  const isSomebodys =
    users.some(({ id }) => String(id) === before?.user_id) || groups.some(({ id }) => String(id) === before?.group_id);
  // Sweeping the rights of people who are gone takes nothing from anyone.
  if (!after && !isSomebodys) return;
  if (before && after)
    throw new Refusal('denied', {
      en: 'Only the owner may hand one right on to another holder. Add a right and remove one instead.',
      ru: 'Передать право другому может только владелец. Вместо этого добавьте одно право и удалите другое.',
      uk: 'Передати право іншому може лише власник. Натомість додайте одне право й видаліть інше.',
    });
  requireKnown({ after }, ['oper_id']);
  const operation = operations.get(String(Math.round(Number((after ?? before)?.oper_id))));
  if (operation) manager.requireOperation(operation);
};

const RULES: Readonly<Record<string, Rule>> = { user: changeUser, oper_right: changeRight };

/** Leaves out the columns that are written with the value that they have. */
function differences({ before, after }: PlannedChange): Pick<PlannedChange, 'before' | 'after'> {
  return { before, after: before && after ? omitBy(after, (value, name) => value === before[name]) : after };
}

/** Binds a module, and an undo, by the same rule as the Access screen. It has nothing to say to the owner. */
export class PeopleRule {
  readonly #store: Store;
  readonly #actor: Actor;
  #known: { manager: Manager; operations: Map<string, string> } | undefined;

  constructor(store: Store, actor: Actor) {
    this.#store = store;
    this.#actor = actor;
  }

  /** Reads the people as they are before the first write to them. It must come before any table is locked. */
  async prepare(table: string): Promise<void> {
    if (this.#known || !this.#ruleFor(table)) return;
    const rows = await this.#store.db.rows<{ id: number; command: string }>(sql`SELECT id, command FROM {DBNICK}_oper`);
    const operations = new Map(rows.map(({ id, command }) => [String(id), command]));
    this.#known = { manager: await readManager(this.#store, this.#actor), operations };
  }

  /** For a statement that has not been sent yet. */
  async requireAllowed({ tables, changes }: Exclude<PlannedWrite, { unrecordable: string }>): Promise<void> {
    for (const table of tables.filter((name) => this.#ruleFor(name))) {
      await this.prepare(table);
      this.#apply(table, (await changes(table)).map(differences));
    }
  }

  /** For the changes of a rehearsal or, `isReversed`, for those that an undo of these parts would make. */
  async requireAllowedIn(parts: readonly PartHandle[], isReversed = false): Promise<void> {
    for await (const { table, changes } of netChanges(
      parts.filter(({ table }) => this.#ruleFor(table)),
      BATCH_ROWS,
    )) {
      await this.prepare(table);
      this.#apply(table, isReversed ? changes.map(({ before, after }) => ({ before: after, after: before })) : changes);
    }
  }

  #ruleFor(table: string): Rule | undefined {
    const name = bareName(this.#store, table);
    return this.#actor.id !== OWNER_ID && Object.hasOwn(RULES, name) ? RULES[name] : undefined;
  }

  #apply(table: string, changes: readonly Pick<PlannedChange, 'before' | 'after'>[]): void {
    const [rule, known] = [this.#ruleFor(table), this.#known];
    try {
      for (const change of changes) if (known) rule?.(known.manager, change, known.operations);
    } catch (error) {
      throw error instanceof Refusal && error.code === 'denied'
        ? new Halt('no_right', `ACCESS_DENIED: ${error.message}`, error)
        : error;
    }
  }
}
