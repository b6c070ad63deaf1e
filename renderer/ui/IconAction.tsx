import { IconButton, type IconButtonProps, Tooltip } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortcutLabel } from './Kbd.tsx';

type Props = IconButtonProps & { icon: LucideIcon; label: string; shortcut?: string };

/** An icon button named by its tooltip. `shortcut` is only shown: `useActions` binds it. */
export function IconAction({ icon: Icon, label, shortcut, ...rest }: Props): ReactNode {
  const button = (
    <IconButton aria-label={label} {...rest}>
      <Icon />
    </IconButton>
  );
  if (rest.disabled) return button;
  return <Tooltip title={shortcut ? `${label} (${shortcutLabel(shortcut)})` : label}>{button}</Tooltip>;
}
