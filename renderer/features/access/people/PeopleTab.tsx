import { Alert, Button, Stack } from '@mui/material';
import { Plus, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flag, Needs } from '../../../../shared/access/accessFlags.ts';
import { useRight } from '../../../model/session.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Split } from '../../../ui/Split.tsx';
import { VirtualList } from '../../../ui/VirtualList.tsx';
import { HolderFilters } from '../HolderFilters.tsx';
import { HolderLabel } from '../HolderLabel.tsx';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { clearFilters, startAdding, useAccessState } from '../state.ts';
import { GroupDialog } from './GroupDialog.tsx';
import { HolderDetails } from './HolderDetails.tsx';
import { UserDialog } from './UserDialog.tsx';

type Props = { holders: NamedHolder[]; flags: ReadonlyMap<number, Flag>; needs: Needs };

export function PeopleTab({ holders, flags, needs }: Props): ReactNode {
  const selected = useAccessState((state) => state.selected);
  const mayManage = useRight('managePeople');
  const adding = useAccessState((state) => state.adding);
  const stopAdding = (): void => useAccessState.setState({ adding: null });
  const active = Math.max(
    0,
    holders.findIndex(({ kind, id }) => kind === selected?.kind && id === selected.id),
  );
  const holder = holders[active];

  const list = (
    <VirtualList
      label={t('tab.people')}
      items={holders}
      active={active}
      onActivate={({ kind, id }) => useAccessState.setState({ selected: { kind, id } })}
    >
      {(one) => <HolderLabel holder={one} isFlagged={one.user && flags.has(one.id)} />}
    </VirtualList>
  );
  const details = holder && (
    <HolderDetails key={holder.key} holder={holder} flag={holder.user && flags.get(holder.id)} needs={needs} />
  );
  return (
    <>
      {!mayManage && (
        <Alert severity="info" role="note" sx={{ borderRadius: 0 }}>
          {t('peopleReadOnly')}
        </Alert>
      )}
      <Stack direction="row" sx={{ px: 1.5, py: 1, gap: 1, borderBottom: 1, borderColor: 'divider' }}>
        <HolderFilters />
        <Button
          variant="outlined"
          startIcon={<Plus />}
          disabled={!mayManage}
          onClick={() => startAdding('group')}
          sx={{ ml: 'auto' }}
        >
          {t('addGroup')}
        </Button>
        <Button variant="outlined" startIcon={<Plus />} disabled={!mayManage} onClick={() => startAdding('user')}>
          {t('addUser')}
        </Button>
      </Stack>
      {holder ? (
        <Split
          id="people"
          panes={[
            { id: 'list', size: 320, min: 200, content: list },
            { id: 'details', min: 400, content: details },
          ]}
        />
      ) : (
        <EmptyState
          icon={SearchX}
          title={t('nobodyFound')}
          action={
            <Button variant="outlined" onClick={clearFilters}>
              {t('clearFilters')}
            </Button>
          }
        />
      )}
      {adding === 'user' && <UserDialog onClose={stopAdding} />}
      {adding === 'group' && <GroupDialog onClose={stopAdding} />}
    </>
  );
}
