import { randomUUID } from 'node:crypto';
import { decode, encode } from '@msgpack/msgpack';
import { sql } from '../database/sql.ts';
import { putBlob, readBlob } from '../store/blobs.ts';
import type { Context } from '../store/context.ts';
import type { Fetched } from '../web/visit.ts';
import type { Prediction } from '../writes/prediction.ts';

/** An older one is as good as changed, and is shown again. */
const KEPT_MS = 3_600_000;

/** The rows that were shown, and the answers from the web that they rest on. */
type Shown = Prediction & { fetched?: Fetched };

/** Keeps what a console showed, for any server to find when its Run comes. Gives its name. */
export async function keepPrediction({ store, caller }: Context, prediction: Shown): Promise<string | undefined> {
  if (!store.hasState) return undefined;
  const name = `${Date.now()} ${randomUUID()}`;
  await store.db.run(
    sql`DELETE FROM {DBNICK}_toolroom_blob WHERE owner LIKE 'shown %' AND name < ${String(Date.now() - KEPT_MS)}`,
  );
  await putBlob(store.db, `shown ${caller.userId}`, name, encode(prediction, { ignoreUndefined: true }));
  return name;
}

export async function readPrediction({ store, caller }: Context, name: string): Promise<Shown | undefined> {
  const bytes = await readBlob(store.own, `shown ${caller.userId}`, name);
  return bytes && (decode(bytes) as Shown);
}
