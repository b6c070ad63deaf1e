import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tick } from './Tick.tsx';

function tick(checked: boolean | 'mixed'): ReactNode {
  // The checkbox's own input takes the clicks, and a tick with no handler would look disabled.
  return <Tick checked={checked} onClick={() => {}} />;
}

/** Stand-ins for MUI's own heavier icons. */
export const icons = {
  checkbox: { icon: tick(false), checkedIcon: tick(true), indeterminateIcon: tick('mixed') },
  chevron: <ChevronDown />,
  cross: <X size={14} />,
};
