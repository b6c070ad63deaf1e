import { infiniteQueryOptions, keepPreviousData, queryOptions } from '@tanstack/react-query';
import { sumBy } from 'es-toolkit';
import type { Page } from '../../../shared/api/repository.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { call } from '../../platform/api.ts';

/** Agents write while a person reads. */
const live = { refetchInterval: 10_000, staleTime: 0 };

const paged = {
  initialPageParam: 0,
  getNextPageParam({ rows, total }: Page<unknown>, pages: Page<unknown>[]): number | undefined {
    const shown = sumBy(pages, (page) => page.rows.length);
    return rows.length > 0 && shown < total ? shown : undefined;
  },
};

// Under the registry's key, since deleting a section moves its topics.
export const countsQuery = queryOptions({
  queryKey: [...registryQuery.queryKey, 'topicCounts'],
  queryFn: () => call('repository.counts', {}),
  ...live,
});

export const topicsQuery = (sectionId: number, find: string) =>
  infiniteQueryOptions({
    queryKey: [...registryQuery.queryKey, 'topics', sectionId, find],
    queryFn: ({ pageParam }) => call('repository.topics', { sectionId, find, offset: pageParam }),
    placeholderData: keepPreviousData,
    ...paged,
    ...live,
  });

export const recordsQuery = (topicId: number) =>
  infiniteQueryOptions({
    queryKey: ['records', topicId],
    queryFn: ({ pageParam }) => call('repository.records', { topicId, offset: pageParam }),
    ...paged,
    ...live,
  });

/** A record never changes. */
export const recordQuery = (id: number) =>
  queryOptions({
    queryKey: ['record', id],
    queryFn: () => call('repository.record', { id }),
    staleTime: Number.POSITIVE_INFINITY,
  });
