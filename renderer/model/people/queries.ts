import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Access } from '../../../shared/access/access.ts';
import type { Needs } from '../../../shared/access/accessFlags.ts';
import type { People } from '../../../shared/access/people.ts';
import type { CatalogNode, Grant } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { call } from '../../platform/api.ts';
import { useRegistry } from '../draft/registry.ts';
import { unitsQueries } from '../queryGroups.ts';

export const peopleQuery = queryOptions({ queryKey: ['people'], queryFn: () => call('people.get', {}) });

export const peopleLogQuery = queryOptions({ queryKey: ['people', 'log'], queryFn: () => call('people.log', {}) });

const NOBODY: People = { users: [], groups: [], operations: [] };

let latest: { grants: readonly Grant[]; access: Access } | undefined;

/** Who holds what with the draft applied; nobody until the people are loaded. Built once for all components. */
export function useAccess(): Access {
  const people = useQuery(peopleQuery).data ?? NOBODY;
  const { grants } = useRegistry();
  if (latest?.grants !== grants || latest.access.people !== people)
    latest = { grants, access: new Access(people, grants) };
  return latest.access;
}

/** What the saved code of these tools also needs. */
export function useNeeds(tools: readonly CatalogNode[]): Needs {
  const registry = useRegistry();
  const units = useMemo(() => [...new Set(tools.map(({ unit }) => unit))].filter(Boolean).sort(), [tools]);
  const { data } = useQuery({
    queryKey: [...unitsQueries.queryKey, 'needs', units],
    queryFn: ({ signal }) => call('people.needs', { units }, { signal }),
    placeholderData: keepPreviousData,
    enabled: units.length > 0,
  });
  return useMemo(() => {
    const ofUnit = groupBy(data ?? [], (need) => need.unit);
    const needs = new Map<number, string[]>();
    for (const tool of tools) {
      const ofCommand = new Map(ofUnit.get(tool.unit)?.map(({ command, operations }) => [command, operations]));
      for (const { id, name } of childrenOf(registry, 'commands', tool.id)) {
        const operations = ofCommand.get(name.toLowerCase());
        if (operations) needs.set(id, operations);
      }
    }
    return needs;
  }, [data, tools, registry]);
}
