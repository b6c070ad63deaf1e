import { Box, Menu, MenuItem } from '@mui/material';
import type { MouseEvent, ReactNode } from 'react';
import { runOrNotify } from '../../platform/notify.tsx';
import { shortcutLabel } from '../../ui/Kbd.tsx';
import type { Action } from '../actions.ts';

export type MenuPlace = { left: number; top: number };

/** Under the button that was clicked, or at the pointer for a context menu. */
export function placeOfMenu(event: MouseEvent): MenuPlace {
  const { left, bottom } = event.currentTarget.getBoundingClientRect();
  return event.type === 'click' ? { left, top: bottom } : { left: event.clientX, top: event.clientY };
}

type MenuProps = { at: MenuPlace; actions: Action[]; onClose(): void };

export function ActionMenu({ at, actions, onClose }: MenuProps): ReactNode {
  return (
    <Menu open anchorReference="anchorPosition" anchorPosition={at} onClose={onClose}>
      {actions.map(({ id, label, icon: Icon, shortcut, disabled, run }) => (
        <MenuItem
          key={id}
          disabled={disabled}
          onClick={() => {
            onClose();
            void runOrNotify(run);
          }}
        >
          {Icon && <Icon size={14} />}
          {label}
          <Box component="span" sx={{ ml: 'auto', pl: 3, fontSize: 12, color: 'text.secondary' }}>
            {shortcut && shortcutLabel(shortcut)}
          </Box>
        </MenuItem>
      ))}
    </Menu>
  );
}
