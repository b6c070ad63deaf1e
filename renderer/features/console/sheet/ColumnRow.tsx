import { Autocomplete, Box, MenuItem, Select, TableCell, TableRow, TextField, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { autocompleteTexts } from '../../../ui/autocompleteTexts.ts';
import { columnWord } from '../../undo/shopWords.ts';
import { type Choice, KINDS } from './choices.ts';
import { t } from './messages.ts';

type Props = { header: string; samples: string[]; choice: Choice; keys: Choice[]; onChange(choice: Choice): void };

/** The shop's word for a key, where it has one. */
function wordFor(key: string): ReactNode {
  const word = columnWord(key, 'store');
  return (
    word.toLowerCase() !== key && (
      <Typography component="span" variant="caption" noWrap sx={{ color: 'text.secondary', ml: 'auto', pl: 1 }}>
        {word}
      </Typography>
    )
  );
}

export function ColumnRow({ header, samples, choice, keys, onChange }: Props): ReactNode {
  const isTaken = choice.key !== '';
  const shown = samples.filter(Boolean).join(' · ');
  return (
    <TableRow>
      <TableCell component="th" scope="row">
        <Box sx={{ fontWeight: isTaken ? 600 : 400, overflowWrap: 'anywhere' }}>{header}</Box>
        <Typography variant="caption" component="div" noWrap title={shown} sx={{ color: 'text.secondary' }}>
          {shown}
        </Typography>
      </TableCell>
      <TableCell>
        <Autocomplete
          {...autocompleteTexts()}
          freeSolo
          forcePopupIcon={keys.length > 0}
          openOnFocus
          size="small"
          options={keys.map(({ key }) => key)}
          filterOptions={(options) => options}
          value={choice.key || null}
          inputValue={choice.key}
          onInputChange={(event, typed) => {
            const key = typed.trim();
            if (event && key !== choice.key) onChange(keys.find((known) => known.key === key) ?? { ...choice, key });
          }}
          renderOption={({ key, ...props }, option) => (
            <li key={key} {...props}>
              {option} {wordFor(option)}
            </li>
          )}
          renderInput={({ slotProps, ...params }) => (
            <TextField
              {...params}
              placeholder={t('notTaken')}
              slotProps={{
                ...slotProps,
                input: {
                  ...slotProps.input,
                  endAdornment: (
                    <>
                      {wordFor(choice.key)}
                      {slotProps.input.endAdornment}
                    </>
                  ),
                  sx: { flexWrap: 'nowrap !important', '& input': { minWidth: '6ch !important' } },
                },
                htmlInput: { ...slotProps.htmlInput, 'aria-label': t('takeColumnAs', { name: header }) },
              }}
            />
          )}
        />
      </TableCell>
      <TableCell>
        {isTaken && (
          <Select
            fullWidth
            value={choice.kind}
            onChange={({ target }) => onChange({ ...choice, kind: target.value })}
            inputProps={{ 'aria-label': t('kindOf', { name: header }) }}
          >
            {KINDS.map((kind) => (
              <MenuItem key={kind} value={kind}>
                {t(kind)}
              </MenuItem>
            ))}
          </Select>
        )}
      </TableCell>
    </TableRow>
  );
}
