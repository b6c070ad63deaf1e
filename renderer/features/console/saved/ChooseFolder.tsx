import { Button, TextField } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { pickFolder } from '../../../model/hostState.ts';
import { hostKind } from '../../../platform/api.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { invalidate } from '../../../platform/queryClient.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { pickBrowserFolder } from './browserFolder.ts';
import { t } from './messages.ts';
import { chooseHostFolder, savedCallsQuery } from './queries.ts';
import { useTestRun } from './testRun.ts';

function FolderDialog({ place, onClose }: { place: string; onClose: () => void }): ReactNode {
  const [path, setPath] = useState(place);
  const choose = useMutation({ mutationFn: chooseHostFolder, onSuccess: onClose, meta: { showsError: true } });
  const browse = async (): Promise<void> => setPath((await pickFolder({})) ?? path);
  const browseButton = hostKind === 'desktop' && (
    <Button onClick={() => browse().catch(notifyError)} sx={{ mr: 'auto' }}>
      {t('browse')}
    </Button>
  );
  return (
    <FormDialog
      title={t('folderTitle')}
      actions={browseButton}
      submit={{ children: t('useFolder'), loading: choose.isPending }}
      onSubmit={() => choose.mutate(path.trim() || null)}
      onClose={onClose}
    >
      <TextField
        autoFocus
        label={t('folder')}
        helperText={t('folderHint')}
        value={path}
        onChange={(event) => setPath(event.target.value)}
      />
      <ErrorNotice error={choose.error} />
    </FormDialog>
  );
}

export function ChooseFolder({ place = '' }: { place?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const choose = async (): Promise<void> => {
    useTestRun.setState({ results: {} });
    if (hostKind !== 'server') return setOpen(true);
    await pickBrowserFolder();
    await invalidate(savedCallsQuery);
  };
  return (
    <>
      <Button startIcon={<FolderOpen />} onClick={() => choose().catch(notifyError)}>
        {t('chooseFolder')}
      </Button>
      {isOpen && <FolderDialog place={place} onClose={() => setOpen(false)} />}
    </>
  );
}
