import type { Actor } from '../../../shared/access/rights.ts';
import type { Match } from '../../../shared/api/search.ts';
import { addressOf, isTool, pathsOf, type Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { remembered } from '../../../shared/util/remembered.ts';
import { sql } from '../database/sql.ts';
import { holdsCommand } from '../people/actor.ts';
import { readKeptRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { type Entry, indexCommands } from './commandIndex.ts';

const MATCHES = 8;
/** A command that is not granted is still named where it fits best, so that the agent can say what to ask for. */
const NOT_GRANTED = 0.7;

function entriesOf({ nodes, commands, fields }: Registry): (Entry & { id: number })[] {
  const paths = pathsOf(nodes);
  const commandsOf = groupBy(commands, (command) => command.toolId);
  const fieldsOf = groupBy(fields, (field) => field.commandId);
  return nodes.filter(isTool).flatMap((tool) =>
    (commandsOf.get(tool.id) ?? []).map(({ id, name, descr }) => ({
      id,
      unit: addressOf(tool.unit),
      path: paths.get(tool.id) ?? '',
      toolDescr: tool.descr,
      command: name,
      descr,
      fields: (fieldsOf.get(id) ?? []).sort((a, b) => a.pos - b.pos),
    })),
  );
}

const indexOf = remembered((registry: Registry) => {
  const entries = entriesOf(registry);
  return { entries, search: indexCommands(entries) };
});

export async function findCommands(store: Store, actor: Actor, wish: string): Promise<Match[]> {
  const [{ entries, search }, held] = await Promise.all([
    readKeptRegistry(store).then(indexOf),
    store.db.rows<{ id: number }>(
      sql`SELECT c.id FROM {DBNICK}_agent_tool_command c WHERE ${holdsCommand(store, actor)}`,
    ),
  ]);
  const heldIds = new Set(held.map(({ id }) => id));
  return search(wish)
    .flatMap(({ at, score }) => {
      const entry = entries[at];
      const may = heldIds.has(entry?.id ?? 0);
      return entry ? [{ match: { ...entry, may }, score: may ? score : score * NOT_GRANTED }] : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MATCHES)
    .map(({ match }) => match);
}
