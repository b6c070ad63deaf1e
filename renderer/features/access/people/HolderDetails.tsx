import { Button, Chip, Stack, Tab, Tabs, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Flag, Needs } from '../../../../shared/access/accessFlags.ts';
import { membersByGroup, nameOfUser } from '../../../../shared/access/people.ts';
import { OWNER_ID } from '../../../../shared/access/rights.ts';
import { byId } from '../../../../shared/registry/changeSet.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { navigate } from '../../../model/navigation.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { useRight, useSession } from '../../../model/session.ts';
import { common } from '../../../platform/common.ts';
import { CatalogRights } from '../CatalogRights.tsx';
import { FlagNotice } from '../FlagNotice.tsx';
import { groupNamesOf, type NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { setBlocked } from '../queries.ts';
import { showCommandsOf } from '../state.ts';
import { GroupDialog } from './GroupDialog.tsx';
import { OperationList } from './OperationList.tsx';
import { PasswordButton } from './PasswordButton.tsx';
import { UserDialog } from './UserDialog.tsx';

type Props = { holder: NamedHolder; flag: Flag | undefined; needs: Needs };

export function HolderDetails({ holder, flag, needs }: Props): ReactNode {
  const { user, name } = holder;
  const access = useAccess();
  const { actor, store } = useSession();
  const mayManage = useRight('managePeople');
  const mayView = useRight('viewRegistry');
  const { commands } = useRegistry();
  const [isEditing, setEditing] = useState(false);
  const [tab, setTab] = useState<'operations' | 'catalogSections'>('operations');

  const members = user ? [user] : (membersByGroup(access.people).get(holder.id) ?? []);
  const blockable = members.filter(({ id }) => id !== OWNER_ID && id !== actor.id);
  const isBlocked = blockable.length > 0 && blockable.every(({ blocked }) => blocked);
  const blockLabel = user ? t(isBlocked ? 'unblock' : 'block') : t(isBlocked ? 'unblockAll' : 'blockAll');
  const held = commands.filter(({ id }) => access.hasCommand(holder, id)).length;
  const related = user
    ? groupNamesOf(access.people, user).join(', ') || t('noGroup')
    : members.map(nameOfUser).join(', ');
  const close = (): void => setEditing(false);
  return (
    <>
      <Stack sx={{ px: 2, py: 1.5, gap: 0.5 }}>
        <Stack direction="row" sx={{ gap: 1, alignItems: 'center', flexWrap: 'wrap' }}>
          <Typography variant="h6" component="h2" noWrap title={name}>
            {name}
          </Typography>
          {user?.blocked && <Chip color="warning" variant="outlined" label={t('blocked')} />}
          <Stack direction="row" sx={{ ml: 'auto', gap: 0.5, flexWrap: 'wrap' }}>
            {mayView && (
              <Button variant="outlined" onClick={() => showCommandsOf(name)}>
                {t('chooseCommands')}
              </Button>
            )}
            {user && mayView && (
              <Button onClick={() => navigate({ viewAsUserId: user.id, screen: 'tools' })}>{t('viewAsThis')}</Button>
            )}
            {mayManage && <Button onClick={() => setEditing(true)}>{common('edit')}</Button>}
            {mayManage && user && store.version === '402' && <PasswordButton user={user} />}
            {mayManage && blockable.length > 0 && (
              <Button
                color={isBlocked ? 'primary' : 'error'}
                onClick={() => setBlocked({ name, isGroup: !user }, blockable, !isBlocked)}
              >
                {blockLabel}
              </Button>
            )}
          </Stack>
        </Stack>
        <Typography noWrap title={related} sx={{ color: 'text.secondary' }}>
          {[holder.note, mayView && t('commandsHeld', { held, count: commands.length }), related]
            .filter(Boolean)
            .join(' · ')}
        </Typography>
        <FlagNotice flag={flag} />
      </Stack>
      <Tabs
        value={tab}
        onChange={(_event, next) => setTab(next)}
        sx={{ flex: 'none', px: 0.5, borderBottom: 1, borderColor: 'divider' }}
      >
        <Tab value="operations" label={t('operations')} />
        {access.people.catalogRights && <Tab value="catalogSections" label={t('catalogSections')} />}
      </Tabs>
      {tab === 'operations' ? <OperationList holder={holder} needs={needs} /> : <CatalogRights holder={holder} />}
      {isEditing && user && <UserDialog user={user} onClose={close} />}
      {isEditing && !user && <GroupDialog group={byId(access.people.groups).get(holder.id)} onClose={close} />}
    </>
  );
}
