import { Button, Checkbox, Chip, FormControlLabel, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { isOwner, userHolder } from '../../../shared/access/access.ts';
import { flagOf, gapsOfGrants } from '../../../shared/access/accessFlags.ts';
import type { Holder } from '../../../shared/access/people.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRegistry, useSavedRegistry } from '../../model/draft/registry.ts';
import { peopleQuery, useAccess, useNeeds } from '../../model/people/queries.ts';
import { nameOfRight, namesOfOperations } from '../../model/people/rightNames.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FlagNotice, GapsNotice, Notice } from './FlagNotice.tsx';
import { setGrants } from './grants.ts';
import { HolderIcon } from './HolderLabel.tsx';
import { HolderPicker } from './HolderPicker.tsx';
import { holdersOf, type NamedHolder } from './holders.ts';
import { t } from './messages.ts';
import { setAskFirst, useAskFirst } from './queries.ts';
import { showFlagged } from './state.ts';

const SHOWN_FLAGS = 3;

export function GrantList({ commandId }: { commandId: number }): ReactNode {
  const { error, refetch } = useQuery(peopleQuery);
  const access = useAccess();
  const registry = useRegistry();
  const { commands, nodes } = registry;
  const savedGrants = childrenOf(useSavedRegistry(), 'grants', commandId);
  const isReadOnly = useReadOnlyReason() !== null;
  const toolId = byId(commands).get(commandId)?.toolId;
  const tools = useMemo(() => nodes.filter(({ id }) => id === toolId), [nodes, toolId]);
  const { needs } = useNeeds(registry, tools);
  const { operations = [], changesRights, lacksCode } = needs.get(commandId) ?? {};
  const asksFirst = useAskFirst().has(commandId);
  const holders = useMemo(() => holdersOf(access.people), [access.people]);
  if (error) return <ErrorNotice error={error} onRetry={refetch} />;

  const isOwn = (holder: Holder): boolean => access.ownCommands(holder).has(commandId);
  const granted = holders.filter(isOwn);
  const callers = access.people.users.filter(({ id }) => access.hasCommand(userHolder(id), commandId));
  // A blocked person is named only under their own grants, not their group's. `GapsNotice` shows missing rights.
  const flags = callers
    .filter(({ id, blocked }) => (blocked ? isOwn(userHolder(id)) : access.granteeOf(userHolder(id), commandId)))
    .flatMap((user) => flagOf(access, needs, user, commandId) ?? [])
    .flatMap((flag) => (flag.user.blocked || flag.closedHours ? { ...flag, gaps: [], lacksCode: undefined } : []));
  const isSaved = ({ kind, id }: NamedHolder): boolean =>
    savedGrants.some((grant) => grant[kind === 'user' ? 'userId' : 'groupId'] === id);
  return (
    <Stack role="group" aria-label={t('whoMayCall')} sx={{ gap: 0.5 }}>
      <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75, alignItems: 'center' }}>
        {granted.map((holder) => (
          <Chip
            key={holder.key}
            variant="outlined"
            color={isSaved(holder) ? 'default' : 'success'}
            title={[holder.name, holder.note, !isSaved(holder) && t('unsaved')].filter(Boolean).join(' · ')}
            label={
              <Stack direction="row" sx={{ gap: 0.5, alignItems: 'center' }}>
                <HolderIcon holder={holder} />
                {holder.name}
              </Stack>
            }
            deleteIcon={<X size={13} role="img" aria-label={t('revokeFrom', { name: holder.name })} />}
            onDelete={isReadOnly ? undefined : () => setGrants(holder, [commandId], false)}
          />
        ))}
        {!isReadOnly && (
          <HolderPicker
            label={t('grantToSomeone')}
            holders={holders}
            isOffered={(holder) => !isOwner(holder) && !isOwn(holder)}
            onPick={(holder) => setGrants(holder, [commandId], true)}
            sx={{ flex: '1 1 240px', maxWidth: 320 }}
          />
        )}
      </Stack>
      <Typography variant="caption" sx={{ color: 'text.secondary' }}>
        {granted.length === 0 ? t('grantedToNobody') : t('heldBy', { count: callers.length })}{' '}
        {t('editorsHaveAll', { right: nameOfRight('saveRegistry') })}
      </Typography>
      {operations.length > 0 && (
        <Typography variant="caption" title={operations.join(', ')}>
          {t('moduleChecks', { rights: namesOfOperations(operations, access.people.operations) })}
        </Typography>
      )}
      {lacksCode && granted.length > 0 && <Notice>{t('flag.noCode')}</Notice>}
      {changesRights && <Notice>{t('changesRights')}</Notice>}
      <GapsNotice gaps={gapsOfGrants(access, needs, childrenOf(registry, 'grants', commandId))} />
      {flags.slice(0, SHOWN_FLAGS).map((flag) => (
        <FlagNotice key={flag.user.id} flag={flag} />
      ))}
      {flags.length > SHOWN_FLAGS && (
        <Button onClick={showFlagged} sx={{ alignSelf: 'start' }}>
          {t('needAttention', { count: flags.length })}
        </Button>
      )}
      <FormControlLabel
        disabled={isReadOnly || commandId < 0}
        control={<Checkbox checked={asksFirst} onChange={() => setAskFirst([commandId], !asksFirst)} />}
        label={
          <>
            {t('askFirst')}
            <Typography variant="caption" component="span" sx={{ display: 'block', color: 'text.secondary' }}>
              {t('askFirstHint')} {t(commandId < 0 ? 'askFirstUnsaved' : 'askFirstNow')}
            </Typography>
          </>
        }
        sx={{ alignSelf: 'start' }}
      />
    </Stack>
  );
}
