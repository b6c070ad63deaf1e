import { Alert, Button, Stack } from '@mui/material';
import { intersection } from 'es-toolkit';
import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Flag, Needs } from '../../../../shared/access/accessFlags.ts';
import type { Holder } from '../../../../shared/access/people.ts';
import { nameOfRight } from '../../../model/people/rightNames.ts';
import { useRight } from '../../../model/session.ts';
import { Split } from '../../../ui/Split.tsx';
import { VirtualList } from '../../../ui/VirtualList.tsx';
import { HolderFilters, NoMatches } from '../HolderFilters.tsx';
import { HolderLabel } from '../HolderLabel.tsx';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { startAdding, useAccessState } from '../state.ts';
import { GroupDialog } from './GroupDialog.tsx';
import { HolderDetails } from './HolderDetails.tsx';
import { UserDialog } from './UserDialog.tsx';

type Props = { everyone: NamedHolder[]; holders: NamedHolder[]; flags: ReadonlyMap<number, Flag>; needs: Needs };

export function PeopleTab({ everyone, holders: matching, flags, needs }: Props): ReactNode {
  const selected = useAccessState((state) => state.selected);
  const mayManage = useRight('managePeople');
  const adding = useAccessState((state) => state.adding);
  const stopAdding = (): void => useAccessState.setState({ adding: null });
  const filters = useAccessState((state) => `${state.holderFilter} ${state.holderSearch}`);
  const [selectedUnder, setSelectedUnder] = useState(filters);
  const isSelected = ({ kind, id }: Holder): boolean => kind === selected?.kind && id === selected.id;
  // Only a change of the filters drops the selected person, or a tick meant for them would land on the next one.
  const kept = selectedUnder === filters && !matching.some(isSelected) && everyone.find(isSelected);
  const holders = kept ? intersection(everyone, [...matching, kept]) : matching;
  // Someone who was just added is selected before the list has them, and nobody stands in meanwhile.
  const isAwaited = selected !== null && !everyone.some(isSelected);
  const active = isAwaited ? -1 : Math.max(0, holders.findIndex(isSelected));
  const holder = holders[active];
  useEffect(() => {
    if (!holder) return;
    useAccessState.setState({ selected: { kind: holder.kind, id: holder.id } });
    setSelectedUnder(filters);
  }, [holder, filters]);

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
          {t('peopleReadOnly', { right: nameOfRight('managePeople') })}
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
      {holders.length > 0 ? (
        <Split
          id="people"
          panes={[
            { id: 'list', size: 280, min: 200, content: list },
            { id: 'details', min: 400, content: details },
          ]}
        />
      ) : (
        <NoMatches title={t('nobodyFound')} />
      )}
      {adding === 'user' && <UserDialog onClose={stopAdding} />}
      {adding === 'group' && <GroupDialog onClose={stopAdding} />}
    </>
  );
}
