import { Box, Button, Paper, Stack, Typography } from '@mui/material';
import { Download, FileDiff, FolderGit2, FolderOutput, type LucideIcon, Package } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { WrittenFolder } from '../../../shared/archive/toolFolder.ts';
import { useRight } from '../../model/session.ts';
import { notifyError } from '../../platform/notify.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { ComparisonView } from './ComparisonView.tsx';
import { CompareFolderDialog, ExportedFolder, ExportFolderDialog } from './FolderDialogs.tsx';
import { t } from './messages.ts';
import { openArchive, openFolder, openShipped, useComparison, useExportRequest } from './state.ts';
import { isPickedByBrowser, pickBrowserFolder } from './toolFolder.ts';
import { useExport } from './useExport.tsx';

type TaskCardProps = { icon: LucideIcon; title: string; hint: string; children: ReactNode };

function TaskCard({ icon: Icon, title, hint, children }: TaskCardProps): ReactNode {
  return (
    <Paper variant="outlined" component="section" sx={{ display: 'flex', p: 2.5, gap: 2 }}>
      <Box
        sx={{
          display: 'flex',
          alignSelf: 'start',
          p: 1.25,
          borderRadius: 2,
          bgcolor: 'action.hover',
          color: 'text.secondary',
        }}
      >
        <Icon size={20} />
      </Box>
      <Stack sx={{ flex: 1, minWidth: 0, gap: 1.5 }}>
        <Box>
          <Typography variant="subtitle1" component="h2">
            {title}
          </Typography>
          <Typography sx={{ color: 'text.secondary' }}>{hint}</Typography>
        </Box>
        {children}
      </Stack>
    </Paper>
  );
}

export function BackupScreen(): ReactNode {
  const opened = useComparison((state) => state.opened);
  const mayExport = useRight('exportTools');
  const { start, isRunning, status } = useExport();
  const cannotExport = !mayExport || isRunning;
  const isRequested = useExportRequest();
  useEffect(() => {
    if (!isRequested) return;
    useExportRequest.setState(false);
    if (!cannotExport) void start();
  });
  const exportButton = mayExport && (
    <Button
      variant={opened ? 'outlined' : 'contained'}
      startIcon={<Download />}
      disabled={cannotExport}
      onClick={start}
    >
      {t('export')}
    </Button>
  );
  const compareButton = (
    <Button variant="outlined" startIcon={<FileDiff />} onClick={() => openArchive().catch(notifyError)}>
      {t('compareArchive')}
    </Button>
  );
  const [dialog, setDialog] = useState<'export' | 'compare'>();
  const [written, setWritten] = useState<WrittenFolder>();
  useEffect(() => useComparison.subscribe((now, before) => now.opened !== before.opened && setWritten(undefined)), []);
  const compareFolder = async (): Promise<void> => {
    if (!isPickedByBrowser) return setDialog('compare');
    const folder = await pickBrowserFolder('read');
    if (folder) openFolder(folder);
  };
  if (opened) {
    return (
      <Screen
        title={t('title')}
        actions={
          <>
            {compareButton}
            {exportButton}
          </>
        }
      >
        {status && <Box sx={{ px: 1.5, pt: 1 }}>{status}</Box>}
        <ComparisonView key={opened.key} opened={opened} />
      </Screen>
    );
  }
  return (
    <Screen title={t('title')}>
      <Stack sx={{ width: '100%', maxWidth: 760, mx: 'auto', p: 3, gap: 2 }}>
        <TaskCard icon={Download} title={t('exportTitle')} hint={t('exportHint')}>
          {exportButton && <Box>{exportButton}</Box>}
          {!mayExport && <Typography variant="caption">{t('noExportRight')}</Typography>}
          {status}
        </TaskCard>
        <TaskCard icon={FileDiff} title={t('compareTitle')} hint={t('compareHint')}>
          <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
            {compareButton}
            <Button variant="outlined" startIcon={<Package />} onClick={openShipped}>
              {t('compareShipped')}
            </Button>
          </Stack>
        </TaskCard>
        <TaskCard icon={FolderGit2} title={t('gitTitle')} hint={t('gitHint')}>
          <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
            {mayExport && (
              <Button variant="outlined" startIcon={<FolderOutput />} onClick={() => setDialog('export')}>
                {t('exportFolder')}
              </Button>
            )}
            <Button variant="outlined" startIcon={<FileDiff />} onClick={() => compareFolder().catch(notifyError)}>
              {t('compareFolder')}
            </Button>
          </Stack>
          {written && <ExportedFolder result={written} onClose={() => setWritten(undefined)} />}
        </TaskCard>
      </Stack>
      {dialog === 'export' && <ExportFolderDialog onExported={setWritten} onClose={() => setDialog(undefined)} />}
      {dialog === 'compare' && <CompareFolderDialog onClose={() => setDialog(undefined)} />}
    </Screen>
  );
}
