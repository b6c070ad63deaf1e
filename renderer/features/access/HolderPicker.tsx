import { Autocomplete, type SxProps, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import { HolderLabel } from './HolderLabel.tsx';
import { type NamedHolder, pickerOptions } from './holders.ts';
import { t } from './messages.ts';

type Props = {
  label: string;
  holders: NamedHolder[];
  /** The others are listed, dimmed, only by their exact name. */
  isOffered?(holder: NamedHolder): boolean;
  onPick(holder: NamedHolder): void;
  autoFocus?: boolean;
  sx?: SxProps;
};

/** Finds a group or an employee by typing, and is ready for the next one after each pick. */
export function HolderPicker({ label, holders, isOffered = () => true, onPick, autoFocus, sx }: Props): ReactNode {
  return (
    <Autocomplete
      sx={sx}
      openOnFocus={autoFocus}
      autoHighlight
      value={null}
      options={holders}
      filterOptions={(all, { inputValue }) => pickerOptions(all, inputValue, isOffered)}
      getOptionDisabled={(holder) => !isOffered(holder)}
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
