import { Button, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { useRight } from '../../model/session.ts';
import { queryClient } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FileChanges } from '../history/FileChanges.tsx';
import { ChangeList } from '../review/ChangeList.tsx';
import { describeChanges, namesFor } from '../review/changeLines.ts';
import { t } from './messages.ts';
import { openAsDraft } from './openAsDraft.ts';
import { changeSetQuery } from './queries.ts';

/** A waiting proposal's rows and code, for those who want to read or rework them. */
export function ProposalDiff({ request }: { request: HeldRequest }): ReactNode {
  const [isShown, setShown] = useState(false);
  const [mayRead, maySave] = [useRight('readModules'), useRight('saveModules')];
  const { data: changeSet, error, isLoading } = useQuery({ ...changeSetQuery(request), enabled: isShown });
  const registry = useQuery(registryQuery).data;
  const opening = useMutation({
    mutationFn: () => queryClient.fetchQuery(changeSetQuery(request)),
    onSuccess: openAsDraft,
  });
  if (!mayRead) return null;
  return (
    <Stack sx={{ gap: 1 }}>
      <Stack direction="row" sx={{ gap: 1 }}>
        <Button variant="outlined" aria-expanded={isShown} loading={isLoading} onClick={() => setShown(!isShown)}>
          {t('showDiff')}
        </Button>
        {maySave && (
          <Button disabled={!registry} loading={opening.isPending} onClick={() => opening.mutate()}>
            {t('openDraft')}
          </Button>
        )}
      </Stack>
      <ErrorNotice error={error} />
      {isShown && changeSet && (
        <>
          <FileChanges files={changeSet.files} opensFirst />
          <ChangeList groups={describeChanges(changeSet.rows, namesFor(changeSet.rows, registry ? [registry] : []))} />
        </>
      )}
    </Stack>
  );
}
