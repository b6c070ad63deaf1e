import { NativeSelect, OutlinedInput } from '@mui/material';
import type { ReactNode } from 'react';

type Props<Value> = {
  label: string;
  value: Value;
  options: readonly Value[];
  nameOf(value: Value): string;
  onChange(value: Value): void;
};

/** A drop-down list in a toolbar. */
export function ToolbarSelect<Value extends string>({
  label,
  value,
  options,
  nameOf,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <NativeSelect
      input={<OutlinedInput size="small" sx={{ flex: 'none' }} />}
      value={value}
      onChange={(event) => onChange(event.target.value as Value)}
      inputProps={{ 'aria-label': label }}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </NativeSelect>
  );
}
