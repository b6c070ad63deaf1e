import { mapValues, pickBy, sum } from 'es-toolkit';
import type { QueryStep } from '../../../shared/api/queries.ts';
import type { AnswerTable } from '../../../shared/call/outcome.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal, refuse } from '../../../shared/util/refusal.ts';
import { identifier, list, type SqlValue, sql } from '../database/sql.ts';
import { isWorkspace } from '../locks/locks.ts';
import { linkMethods } from '../methods/links.ts';
import type { ModuleCall } from '../methods/moduleCall.ts';
import { treeMethods } from '../methods/trees.ts';
import { selectedToLinesInSteps } from '../php/worker/jsonl.ts';
import { takeIds } from '../schema/ids.ts';
import { bindNamed, render } from '../sql/bind.ts';
import type { ResultRows } from '../sql/resultRows.ts';
import { bareName } from '../sql/tableNames.ts';
import { tokensOf } from '../sql/tokens.ts';
import {
  requireOpenColumns,
  requireOpenReferrers,
  requireOpenTable,
  requireWritableTable,
  type Screening,
  screenRead,
  screenWrite,
} from './screenSql.ts';
import { realNameOf } from './tableList.ts';

const MOST_ROWS = 5000;
/** Rows past this in one answer are read from a file, or with `tool_rows`. */
const INLINE_BYTES = 16_000;
const MOST_VALUES = 65_535;
const LOCK_TRIES = 3;
const TREE_COLUMNS = ['tindex', 'tlevel', 'absindex'];
const NO_TREE = /^(oper|orders_client_field|u_.*)$/;

type Step<Do> = Extract<QueryStep, { do: Do }>;
type Result = Record<string, unknown>;

/** Reading a statement takes memory for each of its tokens. */
function requireFewTokens(text: string): void {
  let count = 0;
  for (const _token of text.length > limits.sqlTokens ? tokensOf(text) : [])
    if (++count > limits.sqlTokens) refuse(`A statement holds ${limits.sqlTokens} words and signs at most - split it`);
}

/** Two columns of one name would lose one of them in a row's object. */
function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let copy = 2; taken.has(free); copy++) free = `${name}_${copy}`;
    taken.add(free);
    return free;
  });
}

async function tableOf(name: string, rows: ResultRows): Promise<AnswerTable> {
  const names = distinctNames(rows.names);
  if (rows.count > 0 && !rows.hasBytes)
    return { name, ...(await selectedToLinesInSteps({ json: Buffer.from(rows.toJson()), names, count: rows.count })) };
  const lines = rows
    .toLists()
    .map((cells) => `${JSON.stringify(Object.fromEntries(names.map((key, at) => [key, cells[at]])))}\n`);
  return { name, rows: rows.count, jsonl: Buffer.from(lines.join('')) };
}

/** The steps of one pool of SQL, on one connection. */
export class QueryRun {
  readonly tables: AnswerTable[] = [];
  /** Bare names of the tables that it has locked and not freed. */
  readonly locked = new Set<string>();
  readonly #call: ModuleCall;
  readonly #screening: Screening;
  readonly #userId: number;
  /** The ids that named steps lend to later ones. */
  readonly #lent = new Map<string, SqlValue>();
  #inlineBytes = 0;

  constructor(call: ModuleCall, screening: Screening, userId: number) {
    this.#call = call;
    this.#screening = screening;
    this.#userId = userId;
  }

  async run(step: QueryStep, num: number): Promise<Result> {
    const result = await this.#run(step, num);
    const lent = result.value ?? result.insert_id;
    if (step.name && lent !== undefined) this.#lent.set(`@${step.name.toLowerCase()}`, lent as SqlValue);
    return result;
  }

  async #run(step: QueryStep, num: number): Promise<Result> {
    const call = this.#call;
    switch (step.do) {
      case 'select':
        return this.#select(step, num);
      case 'modify':
        return this.#write(this.#bound(step));
      case 'insert':
        return this.#insert(step);
      case 'dependent':
        return this.#dependent(step);
      case 'generate':
        return {
          value: await takeIds(
            call.session,
            step.table === 'store_clann' ? step.table : await this.#bare(step.table),
            1,
            this.#userId,
          ),
        };
      case 'lock': {
        const tables = await this.#allBare(step.tables);
        if (!(await call.lock(tables, this.#userId, LOCK_TRIES, false)))
          refuse(`One of ${tables.join(', ')} is in work right now - try again later`);
        for (const table of tables) this.locked.add(table);
        return { tables };
      }
      case 'unlock': {
        const tables = (step.tables ? await this.#allBare(step.tables) : [...this.locked]).filter((table) =>
          this.locked.delete(table),
        );
        if (tables.length > 0) await call.locker.release(tables, this.#userId);
        return { tables };
      }
      case 'change': {
        const tables = await this.#allBare(step.tables);
        for (const table of tables) call.session.changedTables.add(table);
        return { tables };
      }
      case 'clear_dependent':
        return this.#clearDependent(step);
      default:
        return this.#tree(step);
    }
  }

  #valueOf(value: SqlValue): SqlValue {
    return (typeof value === 'string' ? this.#lent.get(value.toLowerCase()) : undefined) ?? value;
  }

  #bound({ sql: text, params }: Step<'select' | 'modify'>): string {
    const values = new Map(
      Object.entries(params).map(([name, value]) => [name.replace(/^:/, '').toUpperCase(), this.#valueOf(value)]),
    );
    requireFewTokens(text);
    let boundLength = 0;
    return bindNamed(text.replaceAll('{DBNICK}', this.#call.store.db.nick), (name) => {
      const value = values.get(name);
      boundLength += typeof value === 'string' ? value.length : 0;
      if (boundLength > limits.sqlBytes)
        refuse(`A statement with its params holds ${inMegabytes(limits.sqlBytes)} at most - split it`);
      return value;
    });
  }

  /** For the steps that know only the store's own tables. */
  async #bare(given: string, require = requireOpenTable): Promise<string> {
    const real = await realNameOf(this.#call.store, given);
    await require(this.#screening, real);
    const bare = bareName(this.#call.store, real);
    return bare === real
      ? refuse(`This step takes only the tables that begin with ${this.#call.store.db.nick}_`)
      : bare;
  }

  /** For a step whose own statements go by these columns. They are not screened as an agent's are. */
  async #requireOpen(bare: string, columns: readonly string[], removes: boolean): Promise<void> {
    const table = `${this.#call.store.db.nick}_${bare}`;
    await requireWritableTable(this.#screening, table);
    await requireOpenColumns(this.#screening, table, ['id', ...columns]);
    if (removes) await requireOpenReferrers(this.#screening, table);
  }

  async #allBare(tables: readonly string[]): Promise<string[]> {
    const names: string[] = [];
    for (const table of tables) names.push(await this.#bare(table));
    return names;
  }

  async #select(step: Step<'select'>, num: number): Promise<Result> {
    const { sql: text, hidden } = await screenRead(this.#screening, this.#bound(step));
    const { rows } = await this.#call.session.send(text);
    if (rows.count > MOST_ROWS && !step.big)
      refuse(`It returns ${rows.count} rows. Narrow it, or say big: true to get more than ${MOST_ROWS}`);
    const wanted = (step.output ?? step.name ?? '').replace(/\.jsonl$/, '');
    const isUsable =
      /^[\p{L}\p{N}_-]{1,64}$/u.test(wanted) &&
      !/^step\d+$/.test(wanted) &&
      this.tables.every(({ name }) => name !== wanted);
    const table = isUsable ? wanted : `step${num}`;
    const lines = await tableOf(table, rows);
    const result = { rows: rows.count, ...(hidden.length > 0 && { hidden }) };
    if (step.big || step.output || this.#inlineBytes + lines.jsonl.length > INLINE_BYTES) {
      this.tables.push(lines);
      return { ...result, table };
    }
    this.#inlineBytes += lines.jsonl.length;
    return { ...result, data: JSON.parse(`[${Buffer.from(lines.jsonl).toString().trimEnd().replaceAll('\n', ',')}]`) };
  }

  async #write(statement: string): Promise<Result> {
    const { affectedRows, insertId } = await this.#call.session.send(await screenWrite(this.#screening, statement));
    return { affected: affectedRows, insert_id: Number.isSafeInteger(Number(insertId)) ? Number(insertId) : insertId };
  }

  async #insert({ table, rows }: Step<'insert'>): Promise<Result> {
    const { store } = this.#call;
    const columns = Object.keys(rows[0] ?? {});
    if (columns.length * rows.length > MOST_VALUES)
      refuse(`An insert step holds ${MOST_VALUES} values at most - split it`);
    const values = rows.map((row, at) => {
      if (Object.keys(row).length !== columns.length || !columns.every((column) => Object.hasOwn(row, column)))
        refuse(`Row ${at + 1} has other columns than the first - give every row the same`);
      return sql`(${list(columns.map((column) => this.#valueOf(row[column] ?? null)))})`;
    });
    const statement = sql`INSERT INTO ${identifier(await realNameOf(store, table))} (${list(columns.map(identifier))}) VALUES ${list(values)}`;
    return this.#write(render(statement, store.db.nick));
  }

  async #dependent({ table, ids }: Step<'dependent'>): Promise<Result> {
    const bare = await this.#bare(table);
    const { hard, soft } = await this.#call.session.catalog.links();
    const depend = [...hard, ...soft.map((link) => ({ ...link, nullable: true }))].filter(({ main }) => main === bare);
    if (!ids) return { depend };
    if (ids.length > MOST_VALUES) refuse(`A dependent step holds ${MOST_VALUES} ids at most - split it`);
    const counts: Record<string, number[]> = {};
    for (const { table: child, key } of depend) {
      const statement = sql`SELECT COUNT(*) FROM ${identifier(`${this.#call.store.db.nick}_${child}`)} WHERE ${identifier(key)} IN (${list([null, ...ids.map((id) => this.#valueOf(id))])})`;
      // A table that is hidden whole is not counted.
      const read = await screenRead(this.#screening, render(statement, '')).catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.code !== 'denied') throw error;
      });
      if (read)
        counts[child] = [...(counts[child] ?? []), Number((await this.#call.session.send(read.sql)).rows.first[0])];
    }
    return { depend, count: pickBy(mapValues(counts, sum), (count) => count > 0) };
  }

  async #clearDependent({ table }: Step<'clear_dependent'>): Promise<Result> {
    const bare = await this.#bare(table, requireWritableTable);
    if (/^user(_group)?$/.test(bare))
      refuse(`clear_dependent does not take ${bare}. People are removed in Toolroom or in Melbis`);
    if (this.locked.size > 0) refuse('clear_dependent takes its own locks - put an unlock step before it');
    const { hard } = await this.#call.session.catalog.links();
    const reached = new Set([bare]);
    for (const parent of reached)
      for (const { table: child, key } of hard.filter(({ main }) => main === parent)) {
        await this.#requireOpen(child, [key], true);
        reached.add(child);
      }
    const cleared: Record<string, number | 'busy'> = {};
    for (const swept of await linkMethods.SysDependSweep(this.#call, bare, LOCK_TRIES, false))
      if (swept.busy || swept.gone > 0)
        cleared[swept.table] = swept.busy ? 'busy' : Number(cleared[swept.table] ?? 0) + swept.gone;
    return { cleared };
  }

  async #tree(step: Step<`tree_${string}`>): Promise<Result> {
    const call = this.#call;
    const table = await this.#bare(step.table, requireWritableTable);
    if (NO_TREE.test(table) || isWorkspace(table)) refuse(`Tree steps do not take ${table}`);
    await this.#requireOpen(table, TREE_COLUMNS, step.do === 'tree_remove');
    const [id, parentId] = [
      'id' in step ? this.#valueOf(step.id) : 0,
      'parent_id' in step ? this.#valueOf(step.parent_id) : 0,
    ];
    if (step.do === 'tree_add') {
      const value = await treeMethods.SysTreeAdd(call, table, parentId, []);
      return value ? { value } : refuse(`${table} has no node ${parentId} to add under`);
    }
    if (step.do === 'tree_remove') return { deleted: await treeMethods.SysTreeDelete(call, table, id, []) };
    if (step.do !== 'tree_move')
      return { moved: Boolean(await treeMethods.SysTreeShift(call, table, id, step.do === 'tree_down', [])) };
    if (await treeMethods.SysTreeMove(call, table, id, parentId, [])) return {};
    return refuse(`${id} cannot move under ${parentId}: one of them is missing, or that lies in its own branch`);
  }
}
