import { Box, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatAs } from '../../ui/calls/format.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { t } from './messages.ts';
import { guardLogQuery } from './queries.ts';

export function GuardLog(): ReactNode {
  const { data: events, error, refetch } = useQuery(guardLogQuery);
  if (!events) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  if (events.length === 0) return <EmptyState icon={ShieldCheck} title={t('noGuardChanges')} />;
  return (
    <Box role="region" aria-label={t('guards')} tabIndex={0} sx={{ overflow: 'auto' }}>
      <Table stickyHeader size="small" sx={{ '& td, & th': { px: 2, overflowWrap: 'anywhere' } }}>
        <TableHead>
          <TableRow>
            <TableCell sx={{ width: 200 }}>{t('when')}</TableCell>
            <TableCell sx={{ width: '25%' }}>{t('who')}</TableCell>
            <TableCell>{t('what')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {events.map(({ id, at, author, action, subject }) => (
            <TableRow key={id}>
              <TableCell>{formatAs(at, { dateStyle: 'medium', timeStyle: 'short' })}</TableCell>
              <TableCell>{author}</TableCell>
              <TableCell>{t(`guard_${action}`, { subject })}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Box>
  );
}
