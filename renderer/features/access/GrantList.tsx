import { Box, Button, Chip, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { isOwner, userHolder } from '../../../shared/access/access.ts';
import { flagOf } from '../../../shared/access/accessFlags.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRegistry, useSavedRegistry } from '../../model/draft/registry.ts';
import { peopleQuery, useAccess, useNeeds } from '../../model/people/queries.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { FlagNotice } from './FlagNotice.tsx';
import { setGrants } from './grants.ts';
import { HolderIcon } from './HolderLabel.tsx';
import { HolderPicker } from './HolderPicker.tsx';
import { holdersOf, type NamedHolder } from './holders.ts';
import { t } from './messages.ts';
import { showFlagged } from './state.ts';

const SHOWN_FLAGS = 3;

export function GrantList({ commandId }: { commandId: number }): ReactNode {
  const { error, refetch } = useQuery(peopleQuery);
  const access = useAccess();
  const { commands, nodes } = useRegistry();
  const savedGrants = childrenOf(useSavedRegistry(), 'grants', commandId);
  const isReadOnly = useReadOnlyReason() !== null;
  const toolId = byId(commands).get(commandId)?.toolId;
  const tools = useMemo(() => nodes.filter(({ id }) => id === toolId), [nodes, toolId]);
  const needed = useNeeds(tools).get(commandId) ?? [];
  const holders = useMemo(() => holdersOf(access.people), [access.people]);
  if (error) return <ErrorNotice error={error} onRetry={refetch} />;

  const granted = holders.filter((holder) => access.hasOwnRow(holder, commandId));
  const callers = access.people.users.filter(({ id }) => access.hasCommand(userHolder(id), commandId));
  // Those whom this command's rows concern. A group's former members would be named under every one of its commands.
  const flags = callers
    .filter(({ id, blocked }) => access[blocked ? 'hasOwnRow' : 'isGranted'](userHolder(id), commandId))
    .flatMap((user) => flagOf(access, user, needed) ?? []);
  const isSaved = ({ kind, id }: NamedHolder): boolean =>
    savedGrants.some((grant) => grant[kind === 'user' ? 'userId' : 'groupId'] === id);
  return (
    <Stack role="group" aria-label={t('whoMayCall')} sx={{ gap: 0.5 }}>
      <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75, alignItems: 'center' }}>
        {granted.map((holder) => (
          <Chip
            key={holder.key}
            size="small"
            variant="outlined"
            color={isSaved(holder) ? 'default' : 'success'}
            title={[holder.note, !isSaved(holder) && t('unsaved')].filter(Boolean).join(' · ')}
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
            holders={holders.filter((holder) => !isOwner(holder) && !access.hasOwnRow(holder, commandId))}
            onPick={(holder) => setGrants(holder, [commandId], true)}
            sx={{ flex: '1 1 240px', maxWidth: 320 }}
          />
        )}
      </Stack>
      <Typography variant="caption" sx={{ color: 'text.secondary' }}>
        {granted.length === 0 ? t('grantedToNobody') : t('heldBy', { count: callers.length })} {t('editorsHaveAll')}
      </Typography>
      {needed.length > 0 && (
        <Typography variant="caption" title={t('alsoNeedsHint')}>
          {t('alsoNeeds')}{' '}
          <Box component="span" sx={mono}>
            {needed.join(', ')}
          </Box>
        </Typography>
      )}
      {flags.slice(0, SHOWN_FLAGS).map((flag) => (
        <FlagNotice key={flag.user.id} flag={flag} />
      ))}
      {flags.length > SHOWN_FLAGS && (
        <Button size="small" onClick={showFlagged} sx={{ alignSelf: 'start' }}>
          {t('needAttention', { count: flags.length })}
        </Button>
      )}
    </Stack>
  );
}
