import { styled } from '@mui/material';
import type { ReactNode } from 'react';
import type { ChangedRow } from '../../../shared/writes/changes.ts';
import { excerpt } from './describe.ts';
import { t } from './messages.ts';
import { columnWord } from './shopWords.ts';

/** A list of rows: each item has a `header`, and its values beside or, in a narrow pane, below it. */
export const RowList = styled('ul')(({ theme: { vars } }) => ({
  margin: 0,
  padding: 0,
  listStyle: 'none',
  overflowWrap: 'anywhere',
  fontVariantNumeric: 'tabular-nums',
  '& > li': {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    columnGap: 12,
    padding: '4px 0',
    borderTop: `1px solid ${vars.palette.divider}`,
  },
  '& > li > :first-of-type': { flex: '1 1 170px' },
  '& > li > div + div': { flex: '2 1 240px', display: 'flex', flexWrap: 'wrap', columnGap: 16 },
  // A date moves to the next line whole.
  '& del, & ins': { display: 'inline-block' },
  '& small': { font: 'inherit', color: vars.palette.text.secondary },
  '& del': { color: vars.palette.error.main },
  '& ins': { color: vars.palette.success.main, textDecoration: 'none', fontWeight: 500 },
}));

type ValueProps = { value: string | null | undefined; other?: string | null };

export function Value({ value, other }: ValueProps): ReactNode {
  if (!value) return <i>{t(value === '' ? 'empty' : 'noValue')}</i>;
  const shown = excerpt(value, other);
  return <span title={shown === value ? undefined : value}>{shown}</span>;
}

type Props = Partial<ChangedRow> & { skipped: readonly string[] };

/** Of a changed row, the values that it has besides `skipped`. Of an added or removed one, those that are filled. */
export function RowValuesView({ before, after, skipped }: Props): ReactNode {
  const row = after ?? before ?? {};
  const isShown = (column: string): boolean =>
    before && after
      ? !skipped.includes(column) || before[column] !== after[column]
      : !skipped.includes(column) && Boolean(row[column]);
  return (
    <div>
      {Object.keys(row)
        .filter(isShown)
        .map((column) => (
          <span key={column}>
            <small title={column}>{columnWord(column)}</small>{' '}
            {before && after ? (
              <>
                <del>
                  <Value value={before[column]} other={after[column]} />
                </del>{' '}
                →{' '}
                <ins>
                  <Value value={after[column]} other={before[column]} />
                </ins>
              </>
            ) : (
              <Value value={row[column]} />
            )}{' '}
          </span>
        ))}
    </div>
  );
}
