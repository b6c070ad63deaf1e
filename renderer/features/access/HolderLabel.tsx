import { useTheme } from '@mui/material';
import { Ban, TriangleAlert, UserRound, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Clipped } from '../../ui/VirtualList.tsx';
import type { NamedHolder } from './holders.ts';
import { t } from './messages.ts';

type Props = { holder: NamedHolder; isFlagged?: boolean };

export function HolderIcon({ holder, isFlagged }: Props): ReactNode {
  const { palette } = useTheme().vars;
  const style = { flex: 'none', color: isFlagged ? palette.warning.main : palette.text.secondary };
  if (holder.user?.blocked) return <Ban size={14} style={style} role="img" aria-label={t('blocked')} />;
  if (isFlagged) return <TriangleAlert size={14} style={style} role="img" aria-label={t('flagged')} />;
  return holder.user ? <UserRound size={14} style={style} /> : <UsersRound size={14} style={style} />;
}

/** The content of a row that names a group or an employee. */
export function HolderLabel(props: Props): ReactNode {
  const { palette } = useTheme().vars;
  return (
    <>
      <HolderIcon {...props} />
      <Clipped title={props.holder.name}>{props.holder.name}</Clipped>{' '}
      <Clipped
        title={props.holder.note}
        style={{ flex: 'none', maxWidth: '40%', marginLeft: 'auto', fontSize: 12, color: palette.text.secondary }}
      >
        {props.holder.note}
      </Clipped>
    </>
  );
}
