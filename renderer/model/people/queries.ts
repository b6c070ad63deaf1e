import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Access } from '../../../shared/access/access.ts';
import { type Needs, needsByCommand } from '../../../shared/access/accessFlags.ts';
import { grantsOf } from '../../../shared/access/grants.ts';
import type { People } from '../../../shared/access/people.ts';
import { type CatalogNode, isTool, type Registry } from '../../../shared/registry/registry.ts';
import { call } from '../../platform/api.ts';
import { rememberLast, useRegistry } from '../draft/registry.ts';
import { unitsQueries } from '../queryGroups.ts';
import { isShutOut } from '../session.ts';

const POLL_MS = 5000;

/** Colleagues and other programs change people too. A refusal is not asked for again: a server counts them. */
export function pollUnlessRefused({ state: { error } }: { state: { error: Error | null } }): number | false {
  return isShutOut(error) ? false : POLL_MS;
}

export const peopleQuery = queryOptions({
  queryKey: ['people'],
  queryFn: () => call('people.get', {}),
  refetchInterval: pollUnlessRefused,
});

const NOBODY: People = { users: [], groups: [], operations: [] };

const accessOf = rememberLast(
  (people: People, grants: Registry['grants'], sectionRights: Registry['sectionRights']) =>
    new Access(people, grantsOf({ grants, sectionRights })),
);

/** Who holds what with the draft applied; nobody until the people are loaded. Built once for all components. */
export function useAccess(): Access {
  const people = useQuery(peopleQuery).data ?? NOBODY;
  const { grants, sectionRights } = useRegistry();
  return accessOf(people, grants, sectionRights);
}

export function needsQuery(tools: readonly CatalogNode[]) {
  const units = [...new Set(tools.filter(isTool).map(({ unit }) => unit))].sort();
  return queryOptions({
    queryKey: [...unitsQueries.queryKey, 'needs', units],
    queryFn: ({ signal }) => (units.length > 0 ? call('people.needs', { units }, { signal }) : []),
    placeholderData: keepPreviousData,
  });
}

/** What the saved code of these tools needs and does. Until `isKnown`, no command can be said to work. */
export function useNeeds(
  registry: Registry,
  tools: readonly CatalogNode[] = registry.nodes,
): { needs: Needs; isKnown: boolean; error: Error | null } {
  const { data, error, isPlaceholderData } = useQuery(useMemo(() => needsQuery(tools), [tools]));
  const needs = useMemo(() => needsByCommand(registry, tools, data ?? []), [data, tools, registry]);
  return { needs, isKnown: data !== undefined && !isPlaceholderData, error };
}
