import { Box, Button, Chip, Stack } from '@mui/material';
import { isEqual } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../../shared/api/index.ts';
import type { ColumnShape, LargeMove } from '../../../shared/writes/things.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { describeThing } from './describe.ts';
import { t } from './messages.ts';
import { Note } from './Note.tsx';
import { columnWord, tableWord } from './shopWords.ts';

const FIRST_COLUMNS = 5;
const NAMED_MOVES = 3;

export type ColumnFilter = Input<'changes.view'>['column'];

type ChipProps = { label: string; isOn: boolean; isAlarming?: boolean; onToggle(isOn: boolean): void };

export function FilterChip({ label, isOn, isAlarming, onToggle }: ChipProps): ReactNode {
  return (
    <Chip
      label={label}
      aria-pressed={isOn}
      variant={isOn ? 'filled' : 'outlined'}
      color={isAlarming ? 'warning' : isOn ? 'primary' : 'default'}
      onClick={() => onToggle(!isOn)}
      sx={{ height: 24 }}
    />
  );
}

function describeMove({ thing, before, after, ratio }: LargeMove): string {
  const percent = ratio?.toLocaleString(currentLanguage(), {
    style: 'percent',
    signDisplay: 'exceptZero',
    maximumFractionDigits: 1,
  });
  return `${describeThing(thing)}: ${before} → ${after}${percent ? ` (${percent})` : ''}`;
}

type Props = { shape: ColumnShape[]; chosen: ColumnFilter; onChoose(filter: ColumnFilter): void };

/** What happened to each column of a large change. Each count narrows the list to what it counts. */
export function Shape({ shape, chosen, onChoose }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const hasOneTable = new Set(shape.map(({ table }) => table)).size === 1;
  // An emptied column is what a person must not miss, however few its rows.
  const shown = shape.filter(({ emptied }, at) => showsAll || at < FIRST_COLUMNS || emptied > 0);
  return (
    <Stack role="group" aria-label={t('shape')} sx={{ gap: 0.75, p: 1, borderRadius: 1, bgcolor: 'background.chrome' }}>
      {shown.map(({ table, column, largest, ...counts }) => (
        <div key={`${table}.${column}`}>
          <Stack direction="row" sx={{ alignItems: 'center', flexWrap: 'wrap', gap: 0.5 }}>
            <Box component="b" sx={{ mr: 0.5 }}>
              {!hasOneTable && `${tableWord(table)} · `}
              {columnWord(column, table)}
            </Box>
            {(['changed', 'rose', 'fell', 'emptied'] as const).map((move) => {
              const filter = { table, column, ...(move !== 'changed' && { move }) };
              return (
                counts[move] > 0 && (
                  <FilterChip
                    key={move}
                    label={t(move, { count: counts[move] })}
                    isOn={isEqual(filter, chosen)}
                    isAlarming={move === 'emptied'}
                    onToggle={(isOn) => onChoose(isOn ? filter : undefined)}
                  />
                )
              );
            })}
          </Stack>
          {largest.length > 0 && (
            <Note>
              {t('largest')} {largest.slice(0, NAMED_MOVES).map(describeMove).join('; ')}
            </Note>
          )}
        </div>
      ))}
      {shown.length < shape.length && (
        <Button onClick={() => setShowsAll(true)} sx={{ alignSelf: 'start' }}>
          {t('allColumns', { count: shape.length })}
        </Button>
      )}
    </Stack>
  );
}
