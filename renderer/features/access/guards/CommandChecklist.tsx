import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { Tick } from '../../../ui/theme/Tick.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../../ui/VirtualList.tsx';
import type { CommandRow } from '../commandRows.ts';

type Props = {
  label: string;
  commands: readonly CommandRow[];
  isChecked(command: CommandRow): boolean;
  onToggle?(command: CommandRow): void;
  noteOf(command: CommandRow): string;
};

export function CommandChecklist({ label, commands, isChecked, onToggle, noteOf }: Props): ReactNode {
  return (
    <Stack sx={{ flex: 1, minHeight: 120, border: 1, borderColor: 'divider', borderRadius: 1 }}>
      <VirtualList label={label} items={commands} isChecked={isChecked} onToggle={onToggle}>
        {(command) => (
          <>
            <Tick checked={isChecked(command)} onClick={onToggle && (() => onToggle(command))} />
            <Clipped title={command.path} style={{ flex: '0 0 34%' }}>
              {command.path}
            </Clipped>{' '}
            <Clipped title={command.name} style={{ ...mono, flex: '0 0 22%' }}>
              {command.name}
            </Clipped>{' '}
            <Clipped title={noteOf(command)} sx={{ fontSize: 12, color: 'text.secondary' }}>
              {noteOf(command)}
            </Clipped>
          </>
        )}
      </VirtualList>
    </Stack>
  );
}
