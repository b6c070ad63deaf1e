import type { ModuleConnection } from '../sql/moduleConnection.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import type { Overlay } from './overlay.ts';
import { duplicate, refill } from './temporary.ts';

/** No temporary table can be made inside a real read-only transaction, so a rollback is done with copies. */
export class PretendTransaction {
  readonly #record: CallRecord;
  readonly #start: number;
  /** How each written table gets its rows back. */
  readonly #restores = new Map<string, () => Promise<void>>();

  constructor(record: CallRecord) {
    this.#record = record;
    this.#start = record.lastSeq;
  }

  /** Before a write to a module's temporary table, or to an overlay. */
  async keep(connection: ModuleConnection, { name, engine }: TableShape, overlay?: Overlay): Promise<void> {
    if (engine !== 'InnoDB' || this.#restores.has(name)) return;
    const copies = new Map<string, string>();
    for (const table of overlay ? [overlay.rows, overlay.claims] : [name])
      copies.set(table, await duplicate(connection, table));
    const wasWhole = overlay?.isWhole ?? false;
    this.#restores.set(name, async () => {
      for (const [table, copy] of copies) await refill(connection, table, copy);
      if (overlay) overlay.isWhole = wasWhole;
    });
  }

  forget(table: string): void {
    this.#restores.delete(table);
  }

  async rollBack(): Promise<void> {
    for (const restore of this.#restores.values()) await restore();
    await this.#record.forgetSince(this.#start, (table) => this.#restores.has(table));
  }
}
