import { groupBy } from '../../../shared/registry/tree.ts';
import type { CallLine } from '../../../shared/writes/things.ts';
import { paced } from '../../base/paced.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { netFiles } from '../writes/files.ts';
import type { Values } from '../writes/net.ts';
import { idOf, netChanges } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { readRecord, type StoredHandle } from '../writes/storedRecord.ts';
import { rowName, tableOf } from '../writes/things.ts';
import { type Grouping, groupByThings, isFolder } from './groupByThings.ts';
import { type IndexedThing, writeMembers, writeNames } from './indexRows.ts';
import { labelOf, type Names, wordsIn } from './names.ts';
import { ThingViewer } from './showThings.ts';
import { Survey } from './survey.ts';

/** Notes in `partsOf` which parts each row is in, as they are read. */
function notingRows(part: StoredHandle, partsOf: Map<string, number[]>): PartHandle {
  return {
    ...part,
    async load() {
      const loaded = await part.load();
      for (const [before, after] of loaded.pairs) {
        const name = rowName(part.table, idOf(before ?? after ?? [], loaded.keyLength));
        const parts = partsOf.get(name) ?? [];
        if (parts.at(-1) !== part.seq) parts.push(part.seq);
        partsOf.set(name, parts);
      }
      return loaded;
    },
  };
}

/** `recorded` has what the call found and left as the names of each thing. */
async function indexNames(
  { giveWay }: Grouping,
  names: Names,
  callId: number,
  things: Iterable<IndexedThing>,
  recorded: ReadonlyMap<IndexedThing, Values[]>,
): Promise<void> {
  for (const [table, ofTable] of groupBy(things, (thing) => thing.table))
    for (let start = 0; table && start < ofTable.length; start += BATCH_ROWS) {
      await giveWay?.();
      const some = ofTable.slice(start, start + BATCH_ROWS);
      const present = await names.readWords(
        table,
        some.map(({ id }) => id),
      );
      const named = some.map((thing) => {
        const all = [...(recorded.get(thing) ?? []), present?.get(thing.id) ?? {}];
        const words = all.toReversed().flatMap((row) => Object.values(row).map(String));
        return { ...thing, ...labelOf(Object.assign({}, ...all)), words };
      });
      await writeNames(names.store, callId, named);
    }
}

/** Enters a call's things in the index, and gives its line. */
export async function indexCall(grouping: Grouping, names: Names, callId: number): Promise<CallLine> {
  const { store } = names;
  const { parts, notes } = await readRecord(store.db, [callId]);
  const partsOf = new Map<string, number[]>();
  const noting = parts.map((part) => notingRows(part, partsOf));
  const grouped = await groupByThings(grouping, netChanges(noting, BATCH_ROWS), netFiles(notes.files));
  const things = new Map<string, IndexedThing>();
  const recorded = new Map<IndexedThing, Values[]>();
  const add = (name: string, row: string): IndexedThing => {
    const thing = things.get(name) ?? { ...names.thingIdOf(name), rows: [], parts: [] };
    things.set(name, thing);
    thing.rows.push(row);
    for (const seq of partsOf.get(row) ?? []) thing.parts.push(seq);
    return thing;
  };
  for await (const { table, changes } of grouped.batches())
    for (const { id, thing: name, before, after } of changes) {
      const thing = add(name, rowName(table, id));
      if (name !== rowName(table, id)) continue;
      const words = [before, after].map((row) => wordsIn(thing.table, row ?? {}));
      if (words.some((row) => Object.keys(row).length > 0)) recorded.set(thing, words);
    }
  for (const file of grouped.files) if (!isFolder(file)) add(file.thing, rowName('', file.path));
  for await (const thing of paced(things.values())) thing.parts = [...new Set(thing.parts)];
  for (const name of grouped.things.joined()) {
    const head = grouped.things.of(name);
    const thing = tableOf(name) === tableOf(head) ? things.get(head) : undefined;
    if (thing) things.set(name, { ...thing, ...names.thingIdOf(name), head: thing.id });
  }
  await writeMembers(store, callId, things.values());
  await indexNames(grouping, names, callId, things.values(), recorded);
  return (await Survey.of(grouped, names, new ThingViewer(names))).line();
}

/** The line of a plain pool, whose steps have the records. */
export async function lineOfSteps(grouping: Grouping, names: Names, steps: readonly number[]): Promise<CallLine> {
  const { parts, notes } = await readRecord(names.store.db, steps);
  const grouped = await groupByThings(grouping, netChanges(parts, BATCH_ROWS), netFiles(notes.files));
  return (await Survey.of(grouped, names, new ThingViewer(names))).line();
}
