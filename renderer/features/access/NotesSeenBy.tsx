import { Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { StickyNote } from 'lucide-react';
import type { ReactNode } from 'react';
import { gapsOfNotes } from '../../../shared/access/accessFlags.ts';
import { KindChip } from '../../model/draft/KindChip.tsx';
import { useAccess } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { formatNumber } from '../../platform/format.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { GapsNotice } from './FlagNotice.tsx';
import { t } from './messages.ts';
import { seenByQuery } from './queries.ts';

/** The saved notes that this employee's agent gets, as the store itself answers it. */
export function NotesSeenBy({ userId }: { userId: number }): ReactNode {
  const access = useAccess();
  const hasMemory = useSession().store.tables.memory !== 'none';
  const { data, error } = useQuery({ ...seenByQuery(userId), enabled: hasMemory });
  if (!hasMemory) return <EmptyState icon={StickyNote} title={t('getsNoNotes')} />;
  if (error) return <ErrorNotice error={error} />;
  if (!data) return <Loading />;
  const { notes, tokens } = data;
  const cost = {
    always: formatNumber(tokens.always),
    list: formatNumber(tokens.list),
    texts: formatNumber(tokens.texts),
  };
  return (
    <>
      <GapsNotice subject="noteGap" gaps={gapsOfNotes(access, [{ ownerId: userId, hiddenFrom: '' }])} />
      {notes.length === 0 && <EmptyState icon={StickyNote} title={t('getsNoNotes')} />}
      {notes.length > 0 && (
        <>
          <Typography sx={{ color: 'text.secondary' }}>{t('cost', cost)}</Typography>
          <VirtualList label={t('tab.notes')} items={notes}>
            {({ name, kind_key: kind, level, group, info }) => (
              <>
                <Clipped sx={{ flex: 'none', width: 130, color: 'text.secondary' }}>
                  {level === 'group' ? group : t(`level_${level}`)}
                </Clipped>
                <Clipped title={name} sx={{ flex: 'none', maxWidth: '45%' }}>
                  {name}
                </Clipped>
                <KindChip kind={kind} />
                <Clipped title={info} sx={{ flex: 1, color: 'text.secondary' }}>
                  {info}
                </Clipped>
              </>
            )}
          </VirtualList>
        </>
      )}
    </>
  );
}
