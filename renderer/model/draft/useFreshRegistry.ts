import { queryOptions, useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { Stamps } from '../../../shared/api/registry.ts';
import { call } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { archiveQueries, historyQueries, toolsQueries } from '../queryGroups.ts';
import { notesQueries, registryQuery } from './registry.ts';

const CHECK_MS = 3000;

const stampsQuery = queryOptions({
  queryKey: ['stamps'],
  queryFn: () => call('registry.stamps', {}),
  refetchInterval: CHECK_MS,
  staleTime: CHECK_MS,
  // So that the first check does not compete with the launch.
  initialData: {},
});

/** Reads again what anybody has changed, in Toolroom or in another program. */
export function useFreshRegistry(): void {
  const { data: stamps } = useQuery(stampsQuery);
  const known = useRef<Stamps>(stamps);
  useEffect(() => {
    const { tools, repository, memory } = known.current;
    known.current = stamps;
    if (stamps.tools !== tools || stamps.repository !== repository) void invalidate(registryQuery, historyQueries);
    if (stamps.tools !== tools && tools !== undefined) void invalidate(toolsQueries, archiveQueries);
    if (stamps.memory !== memory) void invalidate(notesQueries, historyQueries);
  }, [stamps]);
}
