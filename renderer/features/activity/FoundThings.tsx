import { Box, Chip, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { t } from './messages.ts';
import { useFoundThings } from './useFoundThings.ts';

/** A call's fields name a product by its id, so a search of the calls also offers the things that the text names. */
export function FoundThings({ text }: { text: string }): ReactNode {
  const { choices } = useFoundThings(text);
  if (!choices?.length) return null;
  return (
    <Stack
      role="group"
      aria-label={t('history')}
      direction="row"
      sx={{ flexWrap: 'wrap', alignItems: 'center', gap: 0.5, px: 2, pt: 1 }}
    >
      <Box sx={{ color: 'text.secondary' }}>{t('historyOf')}</Box>
      {choices.map(({ key, label, place, icon: Icon, run }) => (
        <Chip
          key={key}
          color="primary"
          variant="outlined"
          icon={Icon && <Icon size={13} />}
          label={label}
          title={place}
          onClick={run}
          sx={{ height: 24, maxWidth: 320 }}
        />
      ))}
    </Stack>
  );
}
