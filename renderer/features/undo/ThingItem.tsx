import { Box, Checkbox, Chip, Link } from '@mui/material';
import type { ComponentProps, ReactNode } from 'react';
import type { ThingChanges } from '../../../shared/writes/things.ts';
import { describeId, describeThing } from './describe.ts';
import { t } from './messages.ts';
import { tableWord } from './shopWords.ts';
import { showHistory } from './state.ts';
import { KindMark, ThingRows } from './ThingRows.tsx';

function Mark({ isUndone, conflicts, differs }: ThingChanges): ReactNode {
  if (isUndone) return <Chip component="span" label={t('isUndone')} />;
  const warning = conflicts ? t('isKept') : differs && t(`differs_${differs}`);
  return warning && <Chip component="span" color="warning" variant="outlined" label={warning} />;
}

type Props = ComponentProps<typeof ThingRows> & {
  /** Says which kind of thing it is, where the list has several. */
  namesTable: boolean;
  tick?: { isOn: boolean; onToggle(): void };
};

/** One thing of a change. Its name leads to its history. */
export function ThingItem({ namesTable, tick, ...props }: Props): ReactNode {
  const { thing, source, isDetailed } = props;
  const name = describeThing(thing);
  const isForeseen = thing.kind === 'added' && source && ('request' in source || 'rehearsal' in source);
  const facts = thing.name
    ? [namesTable && tableWord(thing.table), thing.code, isDetailed && describeId(thing.id)]
    : [];
  return (
    <li>
      <Box sx={{ display: 'flex', alignItems: 'baseline', gap: 0.5 }}>
        {tick && (
          <Checkbox
            checked={tick.isOn}
            disabled={thing.isUndone}
            onChange={tick.onToggle}
            slotProps={{ input: { 'aria-label': t('tick', { name }) } }}
            sx={{ alignSelf: 'start' }}
          />
        )}
        <div>
          {source && !isForeseen ? (
            <Link
              component="button"
              type="button"
              color="inherit"
              underline="hover"
              title={t('history')}
              onClick={() => showHistory(thing)}
              sx={{ font: 'inherit', fontWeight: 500, textAlign: 'left', verticalAlign: 'baseline', minHeight: 24 }}
            >
              {name}
            </Link>
          ) : (
            <b>{name}</b>
          )}{' '}
          <small style={{ display: 'inline-block' }}>{facts.filter(Boolean).join(' · ')}</small>{' '}
          <KindMark kind={thing.kind} /> <Mark {...thing} />
        </div>
      </Box>
      <ThingRows {...props} />
    </li>
  );
}
