import { setTimeout as sleep } from 'node:timers/promises';
import { logError } from '../../base/log.ts';
import { explainDatabaseError } from '../database/databaseErrors.ts';
import { idList, raw, type Sql, sql } from '../database/sql.ts';
import type { PhpPool } from '../php/pool.ts';
import { closedGate } from '../store/gates.ts';
import type { Store } from '../store/store.ts';
import { withGrouping } from './groupByThings.ts';
import { indexCall, lineOfSteps } from './indexCall.ts';
import { type IndexedThing, readThings, sweep } from './indexRows.ts';

const READ_EVERY_MS = 30_000;
const RETRY_AFTER_MS = 60_000;
const PAUSE_MS = 50;
const CALLS_AT_ONCE = 200;

type Unread = { id: string; steps: string | null };

/** Breaks off the reading of a call, which begins again later. */
class GaveWay extends Error {}

/**
 * Reads finished calls' records into the index of things. No write waits for that: it is done a while later, or when
 * somebody asks. Two processes may read the same call, and write the same rows.
 */
export class ThingIndex {
  readonly #store: Store;
  readonly #php: PhpPool;
  /** When the reading of a call has failed, so that the others are not kept waiting for it. */
  readonly #failedAt = new Map<number, number>();
  readonly #timer = setInterval(() => this.#start(true), READ_EVERY_MS).unref();
  #reading: Promise<void> | undefined;
  /** How many answers are waiting for the reading. */
  #askers = 0;
  #isClosed = false;

  constructor(store: Store, php: PhpPool) {
    this.#store = store;
    this.#php = php;
  }

  /** Waits at most `ms` for all calls to be read, the newest first. Gives how many are left. */
  async catchUp(ms: number): Promise<number> {
    const deadline = performance.now() + ms;
    for (;;) {
      const row = await this.#store.own.first<{ unread: string; due: string | null }>(
        sql`SELECT COUNT(*) AS unread, SUM(${this.#due}) AS due FROM {DBNICK}_toolroom_call WHERE is_unread = 1`,
      );
      const left = deadline - performance.now();
      if (!Number(row?.due) || left <= 0 || this.#isClosed) return Number(row?.unread ?? 0);
      this.#askers++;
      await Promise.race([this.#start(false), sleep(left, undefined, { ref: false })]);
      this.#askers--;
    }
  }

  /** The things of these calls, by call. For a caller that has a call's turn. */
  async thingsOf(ids: readonly number[]): Promise<Map<number, IndexedThing[]>> {
    const unread = await this.#unread(sql`is_unread = 1 AND id IN (${idList(ids)})`, ids.length);
    if (unread.length > 0) await this.#read(unread);
    return ids.length > 0 ? readThings(this.#store, ids) : new Map();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    await this.#reading;
  }

  get #due(): Sql {
    for (const [id, at] of this.#failedAt) if (at < Date.now() - RETRY_AFTER_MS) this.#failedAt.delete(id);
    return sql`is_unread = 1 AND id NOT IN (${idList(this.#failedAt.keys())})`;
  }

  #unread(chosen: Sql, limit: number): Promise<Unread[]> {
    return this.#store.own.rows<Unread>(
      sql`SELECT id, steps FROM {DBNICK}_toolroom_call WHERE ${chosen} ORDER BY id DESC LIMIT ${raw(String(limit))}`,
    );
  }

  #start(isRoutine: boolean): Promise<void> {
    if (isRoutine && (!this.#store.hasState || closedGate(this.#store))) return Promise.resolve();
    this.#reading ??= this.#readAll(isRoutine)
      .catch((error: unknown) => void (explainDatabaseError(error) ?? logError(error)))
      .finally(() => {
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #readAll(sweeps: boolean): Promise<void> {
    while (!this.#isClosed) {
      const calls = await this.#unread(this.#due, CALLS_AT_ONCE);
      if (calls.length === 0) return sweeps ? sweep(this.#store) : undefined;
      await this.#php
        .admit(() => this.#read(calls, () => this.#giveWay()))
        .catch((error: unknown) => {
          if (error instanceof GaveWay) return;
          this.#failedAt.set(Number(calls[0]?.id), Date.now());
          throw error;
        });
    }
  }

  /** The reading has a call's turn. It pauses for the other calls unless somebody waits for it, and ends if one needs the turn. */
  async #giveWay(): Promise<void> {
    for (;;) {
      const { taken, waiting } = this.#php.turns;
      if (this.#isClosed || waiting > 0) throw new GaveWay();
      if (taken === 1 || this.#askers > 0) return;
      await sleep(PAUSE_MS);
    }
  }

  /** Takes each call off `calls` once it has been read. */
  #read(calls: Unread[], giveWay?: () => Promise<void>): Promise<void> {
    return withGrouping(this.#store, this.#php.connections, async (given, names) => {
      const grouping = { ...given, giveWay };
      for (const { id, steps } of [...calls]) {
        const line = await (steps
          ? lineOfSteps(grouping, names, JSON.parse(steps))
          : indexCall(grouping, names, Number(id)));
        await this.#store.db.run(sql`
          UPDATE {DBNICK}_toolroom_call SET is_unread = 0, line = ${line.things.length > 0 ? JSON.stringify(line) : null} WHERE id = ${id}`);
        calls.shift();
      }
    });
  }
}
