import { Circle, CircleAlert, Lock, type LucideIcon, Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from './messages.ts';

/** `inside`: the row is as saved, but something under it is not. */
export type Mark = 'added' | 'changed' | 'deleted' | 'inside';

const LOOKS: Record<Mark | 'problem' | 'denied', [icon: LucideIcon, color: string]> = {
  added: [Plus, 'success-main'],
  changed: [Pencil, 'warning-main'],
  deleted: [Minus, 'error-main'],
  inside: [Circle, 'warning-main'],
  problem: [CircleAlert, 'error-main'],
  denied: [Lock, 'text-disabled'],
};

type Props = { mark: Mark; label?: undefined } | { mark: 'problem' | 'denied'; label: string };

export function MarkIcon(props: Props): ReactNode {
  const [Icon, tone] = LOOKS[props.mark];
  const label = props.label === undefined ? t(props.mark) : props.label;
  const color = `var(--mui-palette-${tone})`;
  const dot = props.mark === 'inside' && { fill: color, style: { padding: 3.5 } };
  return (
    <Icon size={13} strokeWidth={2.25} color={color} role="img" aria-label={label} {...dot}>
      <title>{label}</title>
    </Icon>
  );
}

/** Styles for a name's `data-mark` attribute. */
export const markStyles = {
  '& [data-mark="added"]': { color: 'var(--mui-palette-success-main)' },
  '& [data-mark="changed"]': { color: 'var(--mui-palette-warning-main)' },
  '& [data-mark="deleted"]': { color: 'var(--mui-palette-text-secondary)', textDecoration: 'line-through' },
} as const;
