import { pack, unpack } from './parts.ts';

const PLAIN_ROWS = 60_000;

/** Keeps batches of rows for later. Past the first ones they wait deflated, so that a large undo takes little memory. */
export class Backlog {
  #rows = 0;

  /** Gives the way to get `batch` back. */
  keep<Batch extends object>(batch: Batch, rows: number): () => Batch {
    this.#rows += rows;
    return this.#rows > PLAIN_ROWS ? unpacking(pack(batch)) : () => batch;
  }
}

/** A function of its own, since a closure inside `keep` would keep the plain batch alive too. */
function unpacking<Batch>(packed: Buffer): () => Batch {
  return () => unpack<Batch>(packed);
}
