import {
  headOf,
  isReference,
  type PartHandle,
  type PartHead,
  type PendingPart,
  pack,
  type SettledPart,
  unpack,
} from './parts.ts';

/** The number of the part that holds the notes. */
export const NOTES = 0;
/** Parts go to the sink in statements of about this size. */
const BATCH_BYTES = 200_000;
/** Past this, a part that the sink has is read back from there when it is needed. */
const KEPT_BYTES = 4_000_000;
/** A settled part waits this long for the next write to take it along, which spares a commit. */
const WAIT_MS = 25;

/** What a file was and became: its content's SHA-256, `folder`, or nothing. */
export type FileChange = { path: string; before: string | null; after: string | null };

/** What a record holds beside rows. */
export type Notes = {
  files: FileChange[];
  unrecorded: string[];
  /** For a pool or an undo: the commands behind it, each as `UNIT.Command`. */
  commands: string[];
  /** The columns that pick one tree or one ordered list, for each table that is kept as such. */
  scopes: Record<string, string[]>;
  /** Each tree's checksum before its first write. */
  trees: Record<string, string>;
  /** For an undo: how many rows referred to each row that it brought back, while that row was gone. */
  priorReferrers: Record<string, number>;
  /** Each column in which the call removed or changed references, with those old ids that had no row when it ended. */
  dangling: { child: string; column: string; parent: string; ids: string[] }[];
  /** Pending parts from this number on were read ahead of their lock, and their statement has not been sent. */
  unsentFrom?: number;
  /** For an undo: the numbers of the parts that its latest transaction wrote. */
  lastTransaction?: { first: number; last: number };
};

export function emptyNotes(): Notes {
  return { files: [], unrecorded: [], commands: [], scopes: {}, trees: {}, priorReferrers: {}, dangling: [] };
}

/** Parts of one statement have one number. Those of earlier releases have none. */
export type NumberedPart = SettledPart & { statement?: number };

export type StoredPart = PartHead & { seq: number; isPending: boolean; body: Buffer };

/** Where a real call's parts are kept. A rehearsal's stay in memory. */
export type PartSink = {
  write(parts: readonly StoredPart[], totalBytes: number): Promise<void>;
  read(seq: number): Promise<Buffer>;
};

type Entry = Omit<StoredPart, 'body'> & { bytes: number; body: Buffer | undefined };

const NO_ROWS = { table: '', added: 0, changed: 0, removed: 0, low: 0, high: 0 };

/** The rows and files of one call, before and after, in the order of their writing. */
export class CallRecord {
  readonly notes: Notes;
  bytes = 0;
  readonly #sink: PartSink | undefined;
  readonly #entries = new Map<number, Entry>();
  readonly #unsent = new Map<number, StoredPart>();
  readonly #referring = new Set<string>();
  #unsentBytes = 0;
  #sentNotes: string;
  #lastSeq: number;
  /** The latest statement, numbered by its first part. All of its parts are added before any is settled. */
  #statement = { seq: NOTES, hasRun: true };
  #writing = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  /** Pass `from` to add to a record that is already stored. */
  constructor(sink?: PartSink, from = { lastSeq: NOTES, notes: emptyNotes() }) {
    this.#sink = sink;
    this.notes = from.notes;
    this.#lastSeq = from.lastSeq;
    this.#sentNotes = JSON.stringify(from.notes);
  }

  get isEmpty(): boolean {
    return this.#entries.size + this.notes.files.length + this.notes.unrecorded.length === 0;
  }

  /** A statement ran whose outcome could not be read. */
  get hasPending(): boolean {
    return [...this.#entries.values()].some(({ isPending }) => isPending);
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  /** The settled parts that changed something. */
  get parts(): PartHandle[] {
    return [...this.#entries.values()]
      .filter(({ added, changed, removed }) => added + changed + removed > 0)
      .map((entry) => ({ ...entry, load: () => this.load(entry.seq) }));
  }

  /** The parts that may have removed or changed a reference to another row. */
  get referringParts(): PartHandle[] {
    return this.parts.filter(({ table, changed, removed }) => changed + removed > 0 && this.#referring.has(table));
  }

  async load<Part extends SettledPart | PendingPart>(seq: number): Promise<Part> {
    const body = this.#entries.get(seq)?.body ?? this.#unsent.get(seq)?.body;
    return unpack(body ?? (await this.flush().then(() => (this.#sink as PartSink).read(seq))));
  }

  /** Notes rows that are about to be written. They are safe only after `flush`. */
  async addPending(part: PendingPart): Promise<number> {
    const seq = ++this.#lastSeq;
    if (this.#statement.hasRun) this.#statement = { seq, hasRun: false };
    await this.#put({ ...NO_ROWS, table: part.table, seq, isPending: true }, pack(part));
    return seq;
  }

  /** Notes what was written, in the place of the pending part `seq` or as a new one. */
  async settle(part: SettledPart, seq = ++this.#lastSeq): Promise<void> {
    const head = part.pairs.length > 0 ? headOf(part) : NO_ROWS;
    if (part.columns.some(isReference)) this.#referring.add(part.table);
    this.#statement.hasRun = true;
    const numbered: NumberedPart = { ...part, statement: this.#statement.seq };
    await this.#put({ ...head, seq, isPending: false }, pack(numbered));
    if (this.#sink) this.#timer ??= setTimeout(() => this.flush().catch(() => {}), WAIT_MS);
  }

  /** Forgets the parts after `seq` on these tables, since the database has rolled their writes back. */
  async forgetSince(seq: number, isRolledBack: (table: string) => boolean): Promise<void> {
    for (const entry of [...this.#entries.values()].filter((entry) => entry.seq > seq && isRolledBack(entry.table)))
      await this.settle({ table: entry.table, columns: [], keyLength: 0, pairs: [] }, entry.seq);
  }

  /** Adds what another record, kept in memory, has settled. */
  async append(other: CallRecord): Promise<void> {
    for (const part of other.parts) await this.settle(await part.load());
  }

  noteUnrecorded(what: string): void {
    if (!this.notes.unrecorded.includes(what)) this.notes.unrecorded.push(what);
  }

  /** Resolves once the sink has everything. After one failure every flush fails, and so every later write is refused. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const sink = this.#sink;
    if (!sink || this.isEmpty) return this.#writing;
    const parts = [...this.#unsent.values()];
    this.#unsent.clear();
    this.#unsentBytes = 0;
    const notes = JSON.stringify(this.notes);
    if (notes !== this.#sentNotes) parts.push({ ...NO_ROWS, seq: NOTES, isPending: false, body: pack(this.notes) });
    this.#sentNotes = notes;
    if (parts.length > 0) this.#writing = this.#writing.then(() => sink.write(parts, this.bytes));
    return this.#writing;
  }

  /** One batch is written while the next is gathered. */
  async #put(head: Omit<StoredPart, 'body'>, body: Buffer): Promise<void> {
    this.bytes += body.length - (this.#entries.get(head.seq)?.bytes ?? 0);
    const isKept = !this.#sink || this.bytes <= KEPT_BYTES;
    this.#entries.set(head.seq, { ...head, bytes: body.length, body: isKept ? body : undefined });
    if (!this.#sink) return;
    this.#unsent.set(head.seq, { ...head, body });
    this.#unsentBytes += body.length;
    if (this.#unsentBytes < BATCH_BYTES) return;
    const earlier = this.#writing;
    this.flush().catch(() => {});
    await earlier;
  }
}
