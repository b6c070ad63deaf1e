import { chunk, sortBy } from 'es-toolkit';
import type { z } from 'zod';
import type { thingHistoryApi } from '../../../shared/api/thingHistory.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import type { Conflict } from '../../../shared/writes/changes.ts';
import type { ChangesView, ThingChanges } from '../../../shared/writes/things.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Grouped } from '../things/groupByThings.ts';
import { searchText, thingKey } from '../things/indexRows.ts';
import { type Gathered, ThingViewer } from '../things/showThings.ts';
import { gather, movesIn, Survey } from '../things/survey.ts';
import type { Loaded, Rows } from './sources.ts';

const THING_ROWS = 20;
const MOST_WORDS = 8;

type Asked = Omit<z.output<(typeof thingHistoryApi)['changes.view']['input']>, 'source'>;

/** The things in which a column moved in the asked way, each with the weight of that move. */
async function movedIn(
  rows: Rows,
  { table, column, move }: NonNullable<Asked['column']>,
): Promise<Map<string, number>> {
  const weights = new Map<string, number>();
  for await (const batch of rows.batches()) {
    if (bareName(rows.names.store, batch.table) !== table) continue;
    const movesOf = movesIn(rows.names, batch);
    for (const change of batch.changes)
      for (const found of movesOf(change))
        if (found.column === column && (!move || found[move]))
          weights.set(change.thing, Math.max(found.weight, weights.get(change.thing) ?? 0));
  }
  return weights;
}

function textOf({ id, name, code, rows, files }: ThingChanges): string {
  const values = rows.flatMap((row) => row.values.filter(({ isStamp }) => !isStamp));
  const sides = values.flatMap(({ before, after }) => [before?.text, before?.name, after?.text, after?.name]);
  return searchText(
    [id, name, code, ...rows.map((row) => row.name), ...sides, ...files.map(({ path }) => path)].join(' '),
  );
}

/** The things that have every word somewhere in what is shown of them. */
async function matching(
  viewer: ThingViewer,
  sources: readonly Grouped[],
  rowless: Iterable<string>,
  find: string,
): Promise<(thing: string) => boolean> {
  const words = searchText(find).split(' ').filter(Boolean).slice(0, MOST_WORDS);
  const holders = words.map(() => new Set<string>());
  const look = async (things: readonly Gathered[]): Promise<void> => {
    for (const some of chunk(things, BATCH_ROWS))
      for (const [at, shown] of (await viewer.show(some)).entries()) {
        const text = textOf(shown);
        for (const [index, word] of words.entries())
          if (text.includes(word)) holders[index]?.add(some[at]?.thing ?? '');
      }
  };
  if (words.length === 0) return () => true;
  for (const source of sources) {
    for await (const { changes, ...kinds } of source.batches())
      await look(changes.map((change) => ({ thing: change.thing, rows: [{ kinds, change }], files: [] })));
    await look([...groupBy(source.files, ({ thing }) => thing)].map(([thing, files]) => ({ thing, rows: [], files })));
  }
  await look([...rowless].map((thing) => ({ thing, rows: [], files: [] })));
  return (thing) => holders.every((things) => things.has(thing));
}

async function withNames(viewer: ThingViewer, conflict: Conflict): Promise<Conflict> {
  const { table, values = [] } = conflict;
  const labels = await viewer.labels(
    values.flatMap(({ column, before, after, now }) =>
      [before, after, now].flatMap((text) => viewer.targetOf(table, column, text)),
    ),
  );
  const named: Conflict['values'] = [];
  for (const value of values) {
    const nameOf = (text: string | null) => viewer.nameOfValue(labels, table, value.column, text);
    const names = {
      before: await nameOf(value.before),
      after: await nameOf(value.after),
      now: await nameOf(value.now),
    };
    named.push({ ...value, names });
  }
  return { ...conflict, ...(conflict.values && { values: named }) };
}

async function showPage(
  rows: Rows,
  viewer: ThingViewer,
  page: readonly string[],
  skip: number,
  limit: number,
): Promise<ThingChanges[]> {
  const { isUndone, kept, differing, dropped } = rows;
  const present = await gather(rows, page, skip, limit);
  const earlier = dropped ? await gather(dropped, page, skip, limit) : [];
  const gathered = present.map((thing, at) => (differing?.get(thing.thing) === 'dropped' && earlier[at]) || thing);
  const things = await viewer.show(gathered);
  for (const [at, thing] of things.entries()) {
    const name = page[at] ?? '';
    if (isUndone?.(name)) thing.isUndone = true;
    if (differing?.has(name)) thing.differs = differing.get(name);
    if (kept?.has(name)) thing.conflicts = [];
    for (const conflict of kept?.get(name) ?? []) thing.conflicts?.push(await withNames(viewer, conflict));
  }
  return things;
}

export async function viewOf({ counts, state, line, rows }: Loaded, asked: Asked): Promise<ChangesView> {
  const marked = { undone: 0, kept: 0, differing: 0 };
  if (!rows)
    return { counts, rows: state, line: line ?? { things: [], columns: [] }, shape: [], marked, found: 0, things: [] };
  const { names, isUndone = () => false, kept = new Map(), differing = new Map(), dropped } = rows;
  const { find, column, thing: one, skip, limit } = asked;
  const viewer = new ThingViewer(names);
  const survey = await Survey.of(rows, names, viewer);
  const all = [...new Set<string>([...kept.keys(), ...survey.weights.keys(), ...differing.keys()])];
  const hasMark = {
    undone: isUndone,
    staying: (thing: string) => !isUndone(thing),
    kept: (thing: string) => kept.has(thing),
    differing: (thing: string) => differing.has(thing),
  };
  for (const mark of ['undone', 'kept', 'differing'] as const) marked[mark] = all.filter(hasMark[mark]).length;
  const weights = column ? await movedIn(rows, column) : survey.weights;
  const isFound = await matching(viewer, dropped ? [rows, dropped] : [rows], kept.keys(), find);
  const found = all.filter(
    (thing) =>
      (!column || weights.has(thing)) &&
      (!asked.marked || hasMark[asked.marked](thing)) &&
      (!one || thingKey(names.thingIdOf(thing)) === thingKey(one)) &&
      isFound(thing),
  );
  const ranked = found.map((thing) => ({
    thing,
    rank: kept.has(thing) || differing.has(thing) ? -Infinity : -(weights.get(thing) ?? 0),
  }));
  const page = sortBy(ranked, ['rank'])
    .slice(one ? 0 : skip, one ? 1 : skip + limit)
    .map(({ thing }) => thing);
  return {
    counts,
    rows: state,
    line: await survey.line(),
    shape: await survey.shape(),
    marked,
    found: found.length,
    things: await (one ? showPage(rows, viewer, page, skip, limit) : showPage(rows, viewer, page, 0, THING_ROWS)),
  };
}
