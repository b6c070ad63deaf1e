import { Button, Stack, Typography, useTheme } from '@mui/material';
import { difference } from 'es-toolkit';
import { SearchX, UsersRound } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { isOwner } from '../../../../shared/access/access.ts';
import type { Needs } from '../../../../shared/access/accessFlags.ts';
import { isCatalogRight } from '../../../../shared/access/catalogRights.ts';
import type { People } from '../../../../shared/access/people.ts';
import { rights } from '../../../../shared/access/rights.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { hasPlainName, NAMED_RIGHTS, nameOfOperation } from '../../../model/people/rightNames.ts';
import { useRight } from '../../../model/session.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Tick } from '../../../ui/theme/Tick.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../../ui/VirtualList.tsx';
import { describeReasons } from '../grants.ts';
import { matcherOf, type NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { giveRights, takeRight } from '../queries.ts';

/** `isOther`: only the store's own program uses it, so it goes by the name that the store gives it. */
type Listed = { command: string; name: string; isOther: boolean };

/** Toolroom's own operations, then those that modules ask for, then the rest of the store's. */
function listOperations({ operations }: People, needs: Needs): Listed[] {
  const stored = operations.map(({ command }) => command);
  const own = NAMED_RIGHTS.flatMap((right) =>
    rights[right].filter((command, at) => at === 0 || stored.includes(command)),
  );
  const ofAgents = stored.filter((command) => command.startsWith('AGENT_') && hasPlainName(command));
  // An older store lacks their rows until one is given.
  const toSql = [...rights.listTables, ...rights.selectSql, ...rights.executeSql];
  const asked = [...needs.values()].flatMap((need) => need.operations.filter((one) => !isCatalogRight(one))).sort();
  const used = new Set([...own, ...ofAgents, ...toSql, ...asked, ...stored.filter(hasPlainName)]);
  return [...new Set([...used, ...stored])].map((command) => ({
    command,
    name: nameOfOperation(command, operations),
    isOther: !used.has(command),
  }));
}

export function OperationList({ holder, needs }: { holder: NamedHolder; needs: Needs }): ReactNode {
  const access = useAccess();
  const { palette } = useTheme().vars;
  const mayChange = useRight('managePeople') && !isOwner(holder);
  const [search, setSearch] = useState('');
  const matches = matcherOf(search);
  const all = useMemo(() => listOperations(access.people, needs), [access.people, needs]);
  const [showsOthers, setShowsOthers] = useState(false);
  const others = showsOthers || search !== '' ? [] : all.filter(({ isOther }) => isOther);
  const operations = difference(all, others).filter(({ command, name }) => matches(`${command} ${name}`.toLowerCase()));
  const isOwn = ({ command }: Listed): boolean =>
    isOwner(holder) || access.operationReasons(holder, command).some(({ kind }) => kind === 'own');
  const change = (one: Listed): unknown =>
    isOwn(one)
      ? takeRight(access.people, holder, one.command)
      : giveRights(access.people, [{ holder, operations: [one.command] }]);
  const toggle = mayChange ? change : undefined;
  return (
    <>
      <Stack direction="row" sx={{ px: 2, py: 1, gap: 1.5, alignItems: 'center' }}>
        <Typography variant="caption" sx={{ flex: 1, color: 'text.secondary' }}>
          {t(isOwner(holder) ? 'ownerHasAll' : 'operationsHint')}
        </Typography>
        <SearchField label={t('findOperations')} value={search} onChange={setSearch} sx={{ flex: '0 0 200px' }} />
      </Stack>
      {operations.length === 0 ? (
        <EmptyState icon={SearchX} title={t('nothingFound')} />
      ) : (
        <VirtualList label={t('operations')} items={operations} isChecked={isOwn} onToggle={toggle}>
          {(one) => {
            const inherited = access.operationReasons(holder, one.command).filter(({ kind }) => kind === 'group');
            const hours = access.closedHours(holder, one.command);
            const note = [
              inherited.length > 0 && describeReasons(access.people, inherited),
              hours && t('onlyHours', { hours }),
            ]
              .filter(Boolean)
              .join(' · ');
            return (
              <>
                <span style={{ display: 'flex', marginLeft: 4 }}>
                  <Tick checked={isOwn(one)} onClick={toggle && (() => toggle(one))}>
                    {inherited.length > 0 && <UsersRound size={11} strokeWidth={2.5} />}
                  </Tick>
                </span>
                <Clipped title={one.name}>{one.name}</Clipped>{' '}
                <Clipped title={note} style={{ flex: '1 9 auto', fontSize: 12, color: palette.text.secondary }}>
                  {note}
                </Clipped>{' '}
                <Clipped
                  title={one.command}
                  style={{ ...mono, flex: '0 9 auto', fontSize: 11, color: palette.text.secondary }}
                >
                  {one.command}
                </Clipped>
              </>
            );
          }}
        </VirtualList>
      )}
      {others.length > 0 && (
        <Button onClick={() => setShowsOthers(true)} sx={{ m: 0.5, alignSelf: 'start' }}>
          {t('otherOperations', { count: others.length })}
        </Button>
      )}
    </>
  );
}
