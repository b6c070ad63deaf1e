import { useTheme } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Operation, PeopleLogEntry } from '../../../../shared/access/people.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { namesOfOperations } from '../../../model/people/rightNames.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../../ui/VirtualList.tsx';
import { t } from '../messages.ts';
import { peopleLogQuery } from '../queries.ts';

function detailOf({ action, detail }: Pick<PeopleLogEntry, 'action' | 'detail'>, operations: Operation[]): string {
  if (action === 'granted' || action === 'revoked')
    return `${namesOfOperations(detail.split(', '), operations)} (${detail})`;
  if (action !== 'sectionsGranted' && action !== 'sectionsRevoked') return detail;
  const [right = '', ...sections] = detail.split('\n');
  return `${namesOfOperations([right], operations)} (${sections.join(', ')})`;
}

export function PeopleLog(): ReactNode {
  const { data: entries, error, refetch } = useQuery(peopleLogQuery);
  const { operations } = useAccess().people;
  const { palette } = useTheme().vars;
  if (error) return <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} />;
  if (!entries) return <Loading />;
  if (entries.length === 0) {
    return (
      <EmptyState icon={ScrollText} title={t('noLog')}>
        {t('noLogHint')}
      </EmptyState>
    );
  }
  return (
    <VirtualList label={t('tab.log')} items={entries}>
      {({ time, author, action, subject, detail }) => {
        const text = t(`log.${action}`, { subject, detail: detailOf({ action, detail }, operations) || '—' });
        return (
          <>
            <span style={{ ...mono, margin: '0 8px 0 4px', color: palette.text.secondary }}>{time}</span>{' '}
            <Clipped title={author} style={{ flex: '0 0 120px', fontWeight: 500 }}>
              {author}
            </Clipped>{' '}
            <Clipped title={text}>{text}</Clipped>
          </>
        );
      }}
    </VirtualList>
  );
}
