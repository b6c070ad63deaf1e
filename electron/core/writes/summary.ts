import { unionBy } from 'es-toolkit';
import { type Actor, holds } from '../../../shared/access/rights.ts';
import {
  type ChangedRow,
  type Changes,
  type FileChanges,
  isUnchanged,
  NO_CHANGES,
  nameOf,
  PAGE_ROWS,
  type TableChanges,
} from '../../../shared/writes/changes.ts';
import { withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import type { FileChange, Notes } from './callRecord.ts';
import { FOLDER, netFiles } from './files.ts';
import { type ChangeBatch, netOf, overlapping, type RowChange } from './net.ts';
import { type Counts, countsOfPair, type PartHandle } from './parts.ts';
import { type RowKinds, shownValues, withNames } from './showValues.ts';

const KINDS = ['added', 'changed', 'removed'] as const;

/** The first rows of each kind are shown. With no page, only counts are. */
export type Page = { rows: number } | undefined;

export const FIRST_PAGE: Page = { rows: PAGE_ROWS };

type Tally = { counts: Counts; kinds?: RowKinds; rows: Record<keyof Counts, RowChange[]> };

async function shownChanges(store: Store, kinds: RowKinds, changes: readonly RowChange[]): Promise<ChangedRow[]> {
  const named = await withNames(
    store,
    kinds,
    changes.map(({ before, after }) => ({ ...before, ...after })),
  );
  return changes.map(({ before, after }, at) => {
    const row = named[at] ?? {};
    return {
      before: shownValues(store, kinds, before ?? {}, row),
      after: shownValues(store, kinds, after ?? {}, row),
      name: nameOf(row),
    };
  });
}

/** Counts changes, and keeps a page of them to show. */
export class Summary {
  readonly #tallies = new Map<string, Tally>();
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  /** Counts a part unread, unless some of its rows are to be shown. */
  addUnread(part: PartHandle): boolean {
    const { counts } = this.#tallyOf(part.table);
    if (KINDS.some((kind) => part[kind] > 0 && counts[kind] < (this.#page?.rows ?? 0))) return false;
    for (const kind of KINDS) counts[kind] += part[kind];
    return true;
  }

  add({ changes, ...kinds }: ChangeBatch): void {
    const tally = this.#tallyOf(kinds.table);
    tally.kinds = { ...kinds, columns: unionBy(kinds.columns, tally.kinds?.columns ?? [], ({ name }) => name) };
    const shown = this.#page?.rows ?? 0;
    for (const change of changes) {
      const [kind, count] = countsOfPair(change.before, change.after, change.copies);
      for (let copy = 0; copy < count; copy++) if (tally.counts[kind]++ < shown) tally.rows[kind].push(change);
    }
  }

  async changes(store: Store, files: readonly FileChange[], unrecorded: readonly string[] = []): Promise<Changes> {
    const tables: TableChanges[] = [];
    for (const [table, { counts, kinds = { table, key: [], columns: [] }, rows }] of this.#tallies) {
      if (KINDS.every((kind) => counts[kind] === 0)) continue;
      const shown = this.#page && {
        key: [...kinds.key],
        added: rows.added.map(({ after }) => shownValues(store, kinds, after ?? {})),
        changed: await shownChanges(store, kinds, rows.changed),
        removed: rows.removed.map(({ before }) => shownValues(store, kinds, before ?? {})),
      };
      tables.push({ table: bareName(store, table), ...counts, ...(shown && { rows: shown }) });
    }
    return { tables, files: this.#files(files), ...(unrecorded.length > 0 && { unrecorded: [...unrecorded] }) };
  }

  #files(changes: readonly FileChange[]): FileChanges {
    const isFile = (state: string | null): boolean => state !== null && state !== FOLDER;
    const written = changes.filter(({ after }) => isFile(after));
    const removed = changes.filter(({ before, after }) => isFile(before) && !isFile(after));
    const paths = (files: FileChange[]): string[] => files.slice(0, this.#page?.rows).map(({ path }) => path);
    const isShown = this.#page && written.length + removed.length > 0;
    return {
      written: written.length,
      removed: removed.length,
      ...(isShown && { paths: { written: paths(written), removed: paths(removed) } }),
    };
  }

  #tallyOf(table: string): Tally {
    const tally = this.#tallies.get(table) ?? {
      counts: { added: 0, changed: 0, removed: 0 },
      rows: { added: [], changed: [], removed: [] },
    };
    this.#tallies.set(table, tally);
    return tally;
  }
}

/** What a record came to. A row that was changed and changed back is not in it. */
export async function changesOf(
  store: Store,
  { parts, notes }: { parts: readonly PartHandle[]; notes: Notes },
  page: Page,
): Promise<Changes> {
  const summary = new Summary(page);
  for (const set of overlapping(parts)) {
    if (set.length === 1 && set.every((part) => summary.addUnread(part))) continue;
    for await (const batch of netOf(set)) summary.add(batch);
  }
  const changes = await summary.changes(store, netFiles(notes.files), notes.unrecorded);
  // With no change but triggers that may exist unseen, there is nothing to approve or undo.
  return isUnchanged(withoutUnseenTriggers(changes)) ? NO_CHANGES : changes;
}

/** Values show more than a grant does, so they are for those who could read them with a module of their own. */
export function pageFor(actor: Actor): Page {
  return holds(actor, 'saveModules') ? FIRST_PAGE : undefined;
}
