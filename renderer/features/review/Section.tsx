import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { common } from '../../platform/common.ts';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack component="section" aria-label={title} sx={{ gap: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
      <Typography variant="overline" component="h3" sx={{ color: 'text.secondary' }}>
        {title}
      </Typography>
      {children}
    </Stack>
  );
}

const PAGE = 30;

type PagedProps<Item> = { items: readonly Item[]; children(item: Item): ReactNode };

/** The first of many items, with a button for more. */
export function Paged<Item>({ items, children }: PagedProps<Item>): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <Button onClick={() => setShown(shown * 3)} sx={{ alignSelf: 'flex-start' }}>
          {common('showMore', { count: items.length - shown })}
        </Button>
      )}
    </>
  );
}
