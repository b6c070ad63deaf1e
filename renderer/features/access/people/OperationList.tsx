import { Box, Stack, Typography, useTheme } from '@mui/material';
import { uniqBy } from 'es-toolkit';
import { SearchX, UsersRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isOwner } from '../../../../shared/access/access.ts';
import type { Needs } from '../../../../shared/access/accessFlags.ts';
import type { People } from '../../../../shared/access/people.ts';
import { rights } from '../../../../shared/access/rights.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { useRight } from '../../../model/session.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Tick } from '../../../ui/theme/Tick.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../../ui/VirtualList.tsx';
import { describeReasons } from '../grants.ts';
import { matcherOf, type NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { NAMED_RIGHTS } from '../namedRights.ts';
import { setOperations } from '../queries.ts';

type Listed = { command: string; name: string };

/** Toolroom's own operations, then those that modules ask for, then the rest of the store's. */
function listOperations({ operations }: People, needs: Needs): Listed[] {
  const names = new Map(operations.map(({ command, name }) => [command, name]));
  const own = NAMED_RIGHTS.flatMap((right) =>
    rights[right]
      .filter((command, at) => at === 0 || names.has(command))
      .map((command) => ({ command, name: t(`right.${right}`) })),
  );
  const asked = [...new Set([...needs.values()].flat())].sort().map((command) => {
    const name = names.get(command);
    return { command, name: name && name !== command ? name : t('askedByModule') };
  });
  return uniqBy([...own, ...asked, ...operations], ({ command }) => command);
}

export function OperationList({ holder, needs }: { holder: NamedHolder; needs: Needs }): ReactNode {
  const access = useAccess();
  const { palette } = useTheme().vars;
  const mayChange = useRight('managePeople') && !isOwner(holder);
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(-1);
  const matches = matcherOf(search);
  const operations = listOperations(access.people, needs).filter(({ command, name }) =>
    matches(`${command} ${name}`.toLowerCase()),
  );
  const isOwn = ({ command }: Listed): boolean =>
    isOwner(holder) || access.operationReasons(holder, command).some(({ kind }) => kind === 'own');
  const toggle = mayChange ? (one: Listed): unknown => setOperations(holder, [one.command], !isOwn(one)) : undefined;
  return (
    <>
      <Stack
        direction="row"
        sx={{ px: 2, py: 1, gap: 1.5, alignItems: 'center', borderTop: 1, borderColor: 'divider' }}
      >
        <Box sx={{ flex: 1 }}>
          <Typography variant="subtitle2" component="h3">
            {t('operations')}
          </Typography>
          <Typography variant="caption" sx={{ color: 'text.secondary' }}>
            {t(isOwner(holder) ? 'ownerHasAll' : 'operationsHint')}
          </Typography>
        </Box>
        <SearchField label={t('findOperations')} value={search} onChange={setSearch} sx={{ flex: '0 0 200px' }} />
      </Stack>
      {operations.length === 0 ? (
        <EmptyState icon={SearchX} title={t('nothingFound')} />
      ) : (
        <VirtualList
          label={t('operations')}
          items={operations}
          active={active}
          onActivate={(_one, index) => setActive(index)}
          isChecked={isOwn}
          onToggle={toggle}
        >
          {(one) => {
            const inherited = access.operationReasons(holder, one.command).filter(({ kind }) => kind === 'group');
            return (
              <>
                <span style={{ display: 'flex', marginLeft: 4 }}>
                  <Tick checked={isOwn(one)} onClick={toggle && (() => toggle(one))}>
                    {inherited.length > 0 && <UsersRound size={11} strokeWidth={2.5} />}
                  </Tick>
                </span>
                <Clipped style={{ flex: '0 1 300px' }}>{one.name}</Clipped>{' '}
                <Clipped style={{ ...mono, flex: '0 1 200px', color: palette.text.secondary }}>{one.command}</Clipped>{' '}
                <Clipped style={{ flex: '1 1 160px', fontSize: 12, color: palette.text.secondary }}>
                  {inherited.length > 0 && describeReasons(access.people, inherited)}
                </Clipped>
              </>
            );
          }}
        </VirtualList>
      )}
    </>
  );
}
