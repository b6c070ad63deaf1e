import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HeldTable } from '../../../shared/api/activity.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { useRight } from '../../model/session.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { notify } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { tableWord } from '../undo/shopWords.ts';
import { t } from './lockMessages.ts';
import { locksQuery, releaseLock } from './queries.ts';

const AGE_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function formatAge(seconds: number): string {
  const [unit, length] = AGE_UNITS.find(([, size]) => seconds >= size) ?? ['second', 1];
  return Math.floor(seconds / length).toLocaleString(currentLanguage(), { style: 'unit', unit, unitDisplay: 'long' });
}

async function releaseAfterAsking({ table, userId, since, login, ageSeconds }: HeldTable): Promise<void> {
  const named = { table: tableWord(table) };
  const body = t('releaseBody', { login, age: formatAge(ageSeconds) });
  if (!(await confirm({ title: t('releaseTitle', named), body, confirmLabel: t('release'), danger: true }))) return;
  const wasHeld = await releaseLock({ table, userId, since });
  notify(t(wasHeld ? 'released' : 'alreadyFree', named));
  await invalidate(activityQueries);
}

export function Locks(): ReactNode {
  const { data, error, refetch } = useQuery(locksQuery);
  const release = useMutation({ mutationFn: releaseAfterAsking });
  const mayRelease = useRight('saveRegistry');
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  if (data.length === 0)
    return (
      <EmptyState icon={LockOpen} title={t('none')}>
        {t('noneHint')}
      </EmptyState>
    );
  return (
    <Box sx={{ overflow: 'auto' }}>
      <Table stickyHeader aria-label={t('locks')} sx={{ '& tr > :first-of-type': { pl: 2 } }}>
        <TableHead>
          <TableRow>
            {(['table', 'holder', 'takenBy', 'age', 'since'] as const).map((name) => (
              <TableCell key={name}>{t(name)}</TableCell>
            ))}
            {mayRelease && <TableCell aria-label={t('release')} />}
          </TableRow>
        </TableHead>
        <TableBody>
          {data.map((lock) => (
            <TableRow key={`${lock.table} ${lock.userId} ${lock.since}`} hover>
              <TableCell>
                {tableWord(lock.table) !== lock.table && `${tableWord(lock.table)} `}
                <Box component="span" sx={{ ...mono, color: 'text.secondary' }}>
                  {lock.table}
                </Box>
              </TableCell>
              <TableCell>{lock.login}</TableCell>
              <TableCell>{lock.operation ? t('byWindow', { operation: lock.operation }) : t('byModule')}</TableCell>
              <TableCell>{formatAge(lock.ageSeconds)}</TableCell>
              <TableCell>{lock.since}</TableCell>
              {mayRelease && (
                <TableCell align="right">
                  <Button variant="outlined" onClick={() => release.mutate(lock)}>
                    {t('releaseAsks')}
                  </Button>
                </TableCell>
              )}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Box>
  );
}
