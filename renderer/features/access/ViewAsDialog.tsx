import { Button, Chip, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Check, Eye, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { userHolder } from '../../../shared/access/access.ts';
import { nameOfUser, type User } from '../../../shared/access/people.ts';
import { addressOf, isTool } from '../../../shared/registry/registry.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { useSavedRegistry } from '../../model/draft/registry.ts';
import { navigate } from '../../model/navigation.ts';
import { useAccess } from '../../model/people/queries.ts';
import { useViewAs } from '../../model/people/viewAs.ts';
import { common } from '../../platform/common.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Choice } from './Choice.tsx';
import { HolderPicker } from './HolderPicker.tsx';
import { holdersOf } from './holders.ts';
import { t } from './messages.ts';
import { NAMED_RIGHTS } from './namedRights.ts';
import { listAsQuery } from './queries.ts';

function Rights({ user }: { user: User }): ReactNode {
  const access = useAccess();
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75 }}>
      {NAMED_RIGHTS.map((right) => {
        const isHeld = !user.blocked && access.hasRight(userHolder(user.id), right);
        const Icon = isHeld ? Check : X;
        return (
          <Chip
            key={right}
            size="small"
            variant="outlined"
            color={isHeld ? 'success' : 'default'}
            icon={<Icon size={13} role="img" aria-label={t(isHeld ? 'yes' : 'no')} />}
            label={t(`right.${right}`)}
          />
        );
      })}
    </Stack>
  );
}

function ToolList({ userId }: { userId: number }): ReactNode {
  const [unit, setUnit] = useState('');
  const addresses = new Set(useSavedRegistry().nodes.flatMap((node) => (isTool(node) ? addressOf(node.unit) : [])));
  const hasDraft = useDraftChanges().length > 0;
  const { data, error, isPending } = useQuery(listAsQuery(userId, unit));
  return (
    <>
      <Stack direction="row" sx={{ gap: 2, alignItems: 'center' }}>
        <Typography variant="subtitle2" component="h3" sx={{ flex: 1 }}>
          {t('toolList')}
        </Typography>
        <Choice
          label={t('tool')}
          value={unit}
          options={['', ...addresses]}
          nameOf={(address) => address || t('allTools')}
          onChange={setUnit}
        />
      </Stack>
      {hasDraft && <Typography variant="caption">{t('savedOnly')}</Typography>}
      <ErrorNotice error={error} />
      {isPending && <Loading />}
      {data && <CodeBlock text={data} label={t('toolList')} maxHeight={270} />}
    </>
  );
}

export function ViewAsDialog({ onClose }: { onClose(): void }): ReactNode {
  const user = useViewAs()?.user;
  const { people } = useAccess();
  const stop = (): void => {
    navigate({ viewAsUserId: null });
    onClose();
  };
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>{user ? t('viewingAs', { name: nameOfUser(user) }) : t('viewAs')}</DialogTitle>
      <DialogContent sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, height: 460 }}>
        <HolderPicker
          label={t('chooseEmployee')}
          autoFocus={!user}
          holders={holdersOf(people).filter(({ kind }) => kind === 'user')}
          onPick={({ id }) => navigate({ viewAsUserId: id })}
        />
        {user ? (
          <>
            <Rights user={user} />
            <ToolList userId={user.id} />
          </>
        ) : (
          <EmptyState icon={Eye} title={t('viewAsTitle')}>
            {t('viewAsHint')}
          </EmptyState>
        )}
      </DialogContent>
      <DialogActions>
        {user && (
          <Button variant="outlined" onClick={stop}>
            {t('stopViewing')}
          </Button>
        )}
        <Button variant="contained" onClick={onClose}>
          {user ? t('keepViewing') : common('close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
