import { Button, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { common } from '../../../platform/common.ts';
import { t } from '../messages.ts';
import { setGuards } from '../queries.ts';

export function RowLimit({ saved, isReadOnly }: { saved: number | null; isReadOnly: boolean }): ReactNode {
  const [text, setText] = useState(String(saved ?? ''));
  const digits = text.replace(/\s/g, '');
  const isValid = /^\d{0,9}$/.test(digits);
  const maxRows = digits === '' ? null : Number(digits);
  return (
    <Stack
      component="form"
      direction="row"
      sx={{ gap: 1, alignItems: 'flex-start' }}
      onSubmit={(event) => {
        event.preventDefault();
        void setGuards({ maxRows }, maxRows === null ? t('noRowLimitNow') : t('rowLimitNow', { count: maxRows }));
      }}
    >
      <TextField
        value={text}
        placeholder={t('noRowLimit')}
        disabled={isReadOnly}
        error={!isValid}
        helperText={!isValid && t('wholeNumber')}
        onChange={(event) => setText(event.target.value)}
        slotProps={{ htmlInput: { 'aria-label': t('rowLimit'), inputMode: 'numeric' } }}
        sx={{ width: 200 }}
      />
      <Button type="submit" variant="outlined" disabled={!isValid || maxRows === saved}>
        {common('save')}
      </Button>
    </Stack>
  );
}
