import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { Box, Stack } from '@mui/material';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { formatNumber } from '../../platform/format.ts';
import { notifyError } from '../../platform/notify.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { t } from './messages.ts';
import { copyNote, moveNote } from './notes.ts';
import type { Owner } from './owners.ts';

/** A note that is dropped on it moves there, or with Ctrl is copied. */
function OwnerRow({ owner: { id, name, icon: Icon, level }, count }: { owner: Owner; count: number }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    if (!element.current) return;
    return dropTargetForElements({
      element: element.current,
      canDrop: ({ source }) => 'noteId' in source.data,
      onDragEnter: () => setOver(true),
      onDragLeave: () => setOver(false),
      onDrop({ source, location }) {
        setOver(false);
        const { ctrlKey, altKey } = location.current.input;
        (ctrlKey || altKey ? copyNote : moveNote)(Number(source.data.noteId), id).catch(notifyError);
      },
    });
  }, [id]);
  const outline = isOver ? '2px solid var(--mui-palette-primary-main)' : undefined;
  return (
    <Stack
      ref={element}
      direction="row"
      style={{ paddingLeft: level * 12, outline }}
      sx={{ flex: 1, minWidth: 0, height: '100%', gap: 0.75, alignItems: 'center' }}
    >
      <Icon size={14} color="var(--mui-palette-text-secondary)" style={{ flex: 'none' }} />
      <Clipped title={name}>{name}</Clipped>
      <Box component="span" sx={{ ml: 'auto', fontSize: 12, color: 'text.secondary' }}>
        {count > 0 && formatNumber(count)}
      </Box>
    </Stack>
  );
}

type Props = {
  owners: Owner[];
  activeId: number | undefined;
  countOf(ownerId: number): number;
  onActivate(ownerId: number): void;
  footer: ReactNode;
};

export function OwnerList({ owners, activeId, countOf, onActivate, footer }: Props): ReactNode {
  return (
    <Pane title={t('owners')}>
      <VirtualList
        label={t('owners')}
        items={owners}
        active={owners.findIndex(({ id }) => id === activeId)}
        onActivate={({ id }) => onActivate(id)}
      >
        {(owner) => <OwnerRow owner={owner} count={countOf(owner.id)} />}
      </VirtualList>
      {footer}
    </Pane>
  );
}
