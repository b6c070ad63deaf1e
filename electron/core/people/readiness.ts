import { Access, userHolder } from '../../../shared/access/access.ts';
import { flagOf, needsByCommand, TO_GET_NOTES } from '../../../shared/access/accessFlags.ts';
import type { ModuleNeeds, Readiness } from '../../../shared/access/people.ts';
import { isTool } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { readPeopleWithCatalog } from './readPeople.ts';
import { hasOrdinaryNotes } from './theirNotes.ts';
import { say } from './wordings.ts';

export async function readNeeds(store: Store, units: readonly string[], signal?: AbortSignal): Promise<ModuleNeeds[]> {
  const { needsOfUnit } = await import('../units/operations.ts');
  const needs: ModuleNeeds[] = [];
  for (const unit of new Set(units)) {
    signal?.throwIfAborted();
    needs.push(await needsOfUnit(store, unit));
  }
  return needs;
}

export async function readReadiness(store: Store, userId: number, signal?: AbortSignal): Promise<Readiness> {
  const [people, registry] = await Promise.all([readPeopleWithCatalog(store), readRegistry(store)]);
  const user = people.users.find(({ id }) => id === userId);
  if (!user) throw new Refusal('not_found', say.noUser(userId));
  const [access, self] = [new Access(people, registry.grants), userHolder(userId)];
  const heldOf = (toolId: number): number[] =>
    childrenOf(registry, 'commands', toolId).flatMap(({ id }) => (access.hasCommand(self, id) ? id : []));
  const tools = registry.nodes.filter((node) => isTool(node) && heldOf(node.id).length > 0);
  const units = tools.map(({ unit }) => unit);
  const needs = needsByCommand(registry, tools, await readNeeds(store, units, signal));
  const held = tools.flatMap(({ id }) => heldOf(id));
  const flags = held.map((id) => flagOf(access, needs, user, id));
  const lacking = new Set(flags.flatMap((flag) => flag?.gaps.flatMap(({ operations }) => operations) ?? []));
  return {
    held: held.length,
    callable: held.filter((_id, at) => !flags[at]),
    readsSql: !user.blocked && access.hasRight(self, 'selectSql'),
    isBlocked: user.blocked,
    lacking: [...lacking].map((command) => ({
      command,
      name: people.operations.find((known) => known.command === command)?.name ?? '',
    })),
    closedHours: flags.find((flag) => flag?.closedHours)?.closedHours,
    withoutCode: flags.filter((flag) => flag?.lacksCode).length,
    missesNotes:
      !TO_GET_NOTES.every((operation) => access.hasOperation(self, operation)) &&
      (await hasOrdinaryNotes(store, people, user)),
  };
}
