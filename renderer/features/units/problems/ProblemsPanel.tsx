import { Box, Drawer, Typography } from '@mui/material';
import { useVirtualizer } from '@tanstack/react-virtual';
import { CircleCheck, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Finding } from '../../../../shared/check/finding.ts';
import { useRight } from '../../../model/session.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { common } from '../../../platform/common.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { PaneHeader } from '../../../ui/Pane.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { FindingRow } from './FindingRow.tsx';
import { findingText } from './findingText.ts';
import { t } from './messages.ts';

function FindingList({ findings, onOpen }: { findings: Finding[]; onOpen(): void }): ReactNode {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const rows = useVirtualizer({
    count: findings.length,
    getScrollElement: () => scroller,
    estimateSize: () => 30,
    overscan: 10,
  });
  return (
    <Box ref={setScroller} sx={{ flex: 1, overflow: 'auto' }}>
      <Box
        component="ul"
        sx={{ position: 'relative', m: 0, p: 0, listStyle: 'none' }}
        style={{ height: rows.getTotalSize() }}
      >
        {rows.getVirtualItems().map(({ key, index, start }) => (
          <li
            key={key}
            data-index={index}
            ref={rows.measureElement}
            style={{ position: 'absolute', top: start, width: '100%' }}
          >
            <FindingRow finding={findings[index] as Finding} showsPlace onOpen={onOpen} />
          </li>
        ))}
      </Box>
    </Box>
  );
}

export function ProblemsPanel({ onClose }: { onClose(): void }): ReactNode {
  const { findings, error } = useChecked();
  const mayRead = useRight('readModules');
  const [filter, setFilter] = useState('');
  const shown = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return (findings ?? []).filter(
      (one) => !wanted || `${one.unit} ${findingText(one)}`.toLowerCase().includes(wanted),
    );
  }, [findings, filter]);
  return (
    <Drawer
      open
      anchor="bottom"
      onClose={onClose}
      slotProps={{
        backdrop: { invisible: true },
        paper: {
          'aria-label': t('title'),
          sx: {
            height: '42%',
            bottom: 25,
            borderTop: 1,
            borderColor: 'divider',
            boxShadow: '0 -8px 24px rgba(0, 0, 0, 0.12)',
            outline: 0,
          },
        },
      }}
    >
      <PaneHeader>
        <Typography variant="overline" component="h2" sx={{ color: 'text.secondary' }}>
          {t('title')}
        </Typography>
        <Typography variant="caption" noWrap sx={{ flex: 1, ml: 1, color: 'text.secondary' }}>
          {t(mayRead ? 'scope' : 'registryOnly')}
        </Typography>
        <SearchField value={filter} onChange={setFilter} label={t('filter')} sx={{ height: 26 }} />
        <IconAction icon={X} label={common('close')} onClick={onClose} />
      </PaneHeader>
      <ErrorNotice error={error} sx={{ m: 1 }} />
      {shown.length > 0 && <FindingList findings={shown} onOpen={onClose} />}
      {shown.length === 0 && !error && (
        <EmptyState icon={filter ? undefined : CircleCheck} title={t(filter ? 'noMatch' : 'none')}>
          {!filter && t('noneHint')}
        </EmptyState>
      )}
    </Drawer>
  );
}
