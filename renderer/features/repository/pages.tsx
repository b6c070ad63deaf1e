import { Button } from '@mui/material';
import type { InfiniteData, UseInfiniteQueryResult } from '@tanstack/react-query';
import { uniqBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Page } from '../../../shared/api/repository.ts';
import { common } from '../../platform/common.ts';

type PagedQuery<Row> = UseInfiniteQueryResult<InfiniteData<Page<Row>>>;

/** A row that is written meanwhile pushes another onto the next page. */
export function rowsIn<Row extends { id: number }>({ data }: PagedQuery<Row>): Row[] {
  return uniqBy(data?.pages.flatMap(({ rows }) => rows) ?? [], ({ id }) => id);
}

export function MoreButton({ query }: { query: PagedQuery<{ id: number }> }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()} sx={{ flex: 'none' }}>
      {common('showMore', { count: (query.data?.pages.at(-1)?.total ?? 0) - rowsIn(query).length })}
    </Button>
  );
}
