import { Box, Stack, Typography } from '@mui/material';
import { Ban, Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { userHolder } from '../../../shared/access/access.ts';
import { type Flag, flagOf, flagsOf } from '../../../shared/access/accessFlags.ts';
import type { People, User } from '../../../shared/access/people.ts';
import { summaryOf } from '../../../shared/call/agentView.ts';
import { useRegistry } from '../../model/draft/registry.ts';
import { useAccess, useNeeds } from '../../model/people/queries.ts';
import { namesOfOperations } from '../../model/people/rightNames.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { filterRows, matrixRows } from './commandRows.ts';
import { describeFlag, FlagNotice, Notice } from './FlagNotice.tsx';
import { t } from './messages.ts';
import { useAskFirst } from './queries.ts';

/** Without the names that the notice above has said, so that it fits a row. */
function whatIsMissing(people: People, flag: Flag): string {
  const operations = flag.gaps.flatMap((gap) => gap.operations);
  const lacks = operations.length > 0 && t('lacks', { rights: namesOfOperations(operations, people.operations) });
  return [describeFlag(people, { ...flag, gaps: [] }), lacks].filter(Boolean).join(' ');
}

/** The commands that an employee holds, by tool, and whether each would work. */
export function ViewAsCommands({ user }: { user: User }): ReactNode {
  const access = useAccess();
  const registry = useRegistry();
  const { needs, isKnown, error } = useNeeds(registry);
  const askFirst = useAskFirst();
  if (!isKnown) return error ? <ErrorNotice error={error} /> : <Loading />;
  const rows = filterRows(matrixRows(registry), ({ id }) => access.hasCommand(userHolder(user.id), id)).filter(
    ({ kind }) => kind !== 'folder',
  );
  if (rows.length === 0) return <EmptyState icon={Ban} title={t('holdsNothing')} />;
  const flags = new Map(
    rows.filter(({ kind }) => kind === 'command').map(({ id }) => [id, flagOf(access, needs, user, id)]),
  );
  const commands = rows.filter(({ kind, unit }) => kind === 'command' && unit !== null);
  const callable = commands.filter(({ id }) => !flags.get(id)).length;
  const withoutCode = commands.filter(({ id }) => flags.get(id)?.lacksCode).length;
  return (
    <>
      <Typography>{t('callableOf', { callable, held: commands.length, all: registry.commands.length })}</Typography>
      <FlagNotice flag={flagsOf(access, needs).get(user.id)} />
      {withoutCode > 0 && <Notice>{t('withoutCodeCount', { count: withoutCode })}</Notice>}
      <Stack sx={{ flex: 1, minHeight: 120, border: 1, borderColor: 'divider', borderRadius: 1 }}>
        <VirtualList label={t('tab.commands')} items={rows}>
          {({ kind, id, name, path, descr }) => {
            if (kind === 'tool')
              return (
                <Clipped title={path} sx={{ fontWeight: 600 }}>
                  {path}
                </Clipped>
              );
            const flag = flags.get(id);
            const text = flag
              ? whatIsMissing(access.people, flag)
              : [askFirst.has(id) && t('askFirstHint'), summaryOf(descr)].filter(Boolean).join(' ');
            return (
              <>
                <Box
                  component={flag ? TriangleAlert : Check}
                  size={14}
                  role="img"
                  aria-label={t(flag ? 'refused' : 'works')}
                  sx={{ flex: 'none', color: flag ? 'warning.main' : 'success.main' }}
                />
                <Clipped title={name} sx={{ ...mono, flex: '0 0 170px' }}>
                  {name}
                </Clipped>{' '}
                <Clipped title={text} sx={{ color: 'text.secondary' }}>
                  {text}
                </Clipped>
              </>
            );
          }}
        </VirtualList>
      </Stack>
    </>
  );
}
