import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { HistoryEntry } from '../../../shared/api/registry.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useRight } from '../../model/session.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { ChangeList } from '../review/ChangeList.tsx';
import { describeChanges, namesFor } from '../review/changeLines.ts';
import { FileChanges } from './FileChanges.tsx';
import { t } from './messages.ts';
import { entryQuery } from './queries.ts';
import { RevertDialog } from './RevertDialog.tsx';

export function EntryDetail({ entry }: { entry: HistoryEntry }): ReactNode {
  const { id } = entry;
  const { data: detail, error, refetch } = useQuery(entryQuery(id));
  const people = useQuery(peopleQuery).data;
  const groups = useMemo(
    () => (detail ? describeChanges(detail.rows, namesFor(detail.rows, [detail.owners], people)) : []),
    [detail, people],
  );
  const [isReverting, setReverting] = useState(false);
  const lacksModuleRight = !useRight('saveModules') && entry.fileCount > 0;
  const whyDisabled = useReadOnlyReason() ?? (lacksModuleRight ? t('needsModuleRight') : null);
  return (
    <Box role="region" aria-label={t('details')} tabIndex={0} sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
      <Stack sx={{ p: 2, gap: 1, maxWidth: 900, overflowWrap: 'anywhere' }}>
        <Stack direction="row" sx={{ mb: 0.5, gap: 2, alignItems: 'flex-start' }}>
          <Box sx={{ flex: 1 }}>
            <Typography variant="subtitle1" component="h2">
              {entry.summary || t('noNote')}
            </Typography>
            <Typography sx={{ color: 'text.secondary' }}>
              {entry.author} · {entry.savedAt}
            </Typography>
          </Box>
          <Button
            variant="outlined"
            startIcon={<Undo2 />}
            disabled={!detail || whyDisabled !== null}
            onClick={() => setReverting(true)}
          >
            {t('revertThis')}
          </Button>
        </Stack>
        {whyDisabled && <Alert severity="info">{whyDisabled}</Alert>}
        <ErrorNotice error={error} onRetry={refetch} />
        {!detail && !error && <Loading />}
        <ChangeList groups={groups} />
        {detail?.files && <FileChanges files={detail.files} />}
        {detail?.files === null && detail.fileNames.length > 0 && t('files', { names: detail.fileNames.join(', ') })}
      </Stack>
      {isReverting && detail && <RevertDialog entry={entry} detail={detail} onClose={() => setReverting(false)} />}
    </Box>
  );
}
