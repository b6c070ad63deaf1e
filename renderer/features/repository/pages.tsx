import { Button } from '@mui/material';
import type { InfiniteData, UseInfiniteQueryResult } from '@tanstack/react-query';
import { uniqBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Page } from '../../../shared/api/repository.ts';
import { t } from './messages.ts';

type Paged<Row> = UseInfiniteQueryResult<InfiniteData<Page<Row>>>;

/** A row that is written meanwhile pushes another onto the next page. */
export function rowsIn<Row extends { id: number }>({ data }: Paged<Row>): Row[] {
  return uniqBy(data?.pages.flatMap(({ rows }) => rows) ?? [], ({ id }) => id);
}

export function MoreButton({ query }: { query: Paged<{ id: number }> }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()} sx={{ flex: 'none' }}>
      {t('more', { count: (query.data?.pages.at(-1)?.total ?? 0) - rowsIn(query).length })}
    </Button>
  );
}
