import { InputAdornment, OutlinedInput, type OutlinedInputProps } from '@mui/material';
import { Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '../platform/common.ts';
import { IconAction } from './IconAction.tsx';

type Props = Omit<OutlinedInputProps, 'onChange'> & { value: string; onChange(value: string): void; label: string };

export function SearchField({ value, onChange, label, onKeyDown, ...rest }: Props): ReactNode {
  return (
    <OutlinedInput
      size="small"
      value={value}
      placeholder={label}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || !value) return onKeyDown?.(event);
        event.stopPropagation();
        onChange('');
      }}
      inputProps={{ 'aria-label': label, role: 'searchbox', spellCheck: false }}
      startAdornment={
        <InputAdornment position="start">
          <Search size={14} />
        </InputAdornment>
      }
      endAdornment={
        value && <IconAction icon={X} label={common('clear')} onClick={() => onChange('')} sx={{ p: 0.5 }} />
      }
      {...rest}
    />
  );
}
