import { Autocomplete, type SxProps, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import { HolderLabel } from './HolderLabel.tsx';
import { matcherOf, type NamedHolder } from './holders.ts';
import { t } from './messages.ts';

type Props = {
  label: string;
  holders: NamedHolder[];
  onPick(holder: NamedHolder): void;
  autoFocus?: boolean;
  sx?: SxProps;
};

/** Finds a group or an employee by typing, and is ready for the next one after each pick. */
export function HolderPicker({ label, holders, onPick, autoFocus, sx }: Props): ReactNode {
  return (
    <Autocomplete
      sx={sx}
      openOnFocus={autoFocus}
      autoHighlight
      value={null}
      options={holders}
      filterOptions={(all, { inputValue }) => all.filter(({ searchText }) => matcherOf(inputValue)(searchText))}
      // No label, so that a pick leaves the field empty.
      getOptionLabel={() => ''}
      noOptionsText={t('nobodyFound')}
      openText={label}
      closeText={label}
      onChange={(_event, holder) => holder && onPick(holder)}
      renderOption={({ key: _key, ...props }, holder) => (
        <li key={holder.key} {...props} style={{ gap: 8, whiteSpace: 'nowrap' }}>
          <HolderLabel holder={holder} />
        </li>
      )}
      renderInput={({ slotProps, ...params }) => (
        <TextField
          {...params}
          autoFocus={autoFocus}
          placeholder={label}
          slotProps={{ ...slotProps, htmlInput: { ...slotProps.htmlInput, 'aria-label': label } }}
        />
      )}
    />
  );
}
