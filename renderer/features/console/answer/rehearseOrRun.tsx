import { Box, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import { peopleQuery } from '../../../model/people/queries.ts';
import { currentSession } from '../../../model/session.ts';
import { errorText } from '../../../platform/errorText.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from '../messages.ts';
import { predictionQuery } from '../queries.ts';
import { keptParams, send } from '../runs.ts';
import { ChangeSummary } from './ChangeSummary.tsx';

function Prediction({ request }: { request: CallRequest }): ReactNode {
  const { data: outcome, error } = useQuery(predictionQuery(useId(), request));
  if (!outcome) return error ? t('noPrediction', { cause: errorText(error) }) : t('predicting');
  if (outcome.verdict === 'done' && outcome.rehearsal) return <ChangeSummary changes={outcome.rehearsal} rehearsed />;
  return t('noPrediction', { cause: (outcome.kind === 'answer' ? outcome.message : outcome.text).slice(0, 300) });
}

function RunQuestion({ request, hasUnsaved }: { request: CallRequest; hasUnsaved: boolean }): ReactNode {
  const { actor, store } = currentSession();
  const employee = useQuery(peopleQuery).data?.users.find(({ id }) => id === request.asUserId) ?? actor;
  return (
    <Stack spacing={1}>
      <span>{t('runWrites', { store: store.name, login: employee.login })}</span>
      <Box sx={{ ...mono, maxHeight: 120, overflow: 'auto', color: 'text.secondary' }}>
        {[keptParams(request.params, '…'), ...request.files.map(({ entry }) => entry.real_name)].join('\n')}
      </Box>
      {hasUnsaved && <span>{t('runTakesSaved')}</span>}
      <Box role="status" sx={{ fontWeight: 500 }}>
        <Prediction request={request} />
      </Box>
    </Stack>
  );
}

/** Rehearses at once, but asks before a real run, which never takes unsaved code. */
export async function rehearseOrRun(request: CallRequest, basis: string): Promise<void> {
  if (request.rehearse) return send(request, basis);
  const real = { ...request, unsaved: {} };
  const body = (
    <RunQuestion key={crypto.randomUUID()} request={real} hasUnsaved={Object.keys(request.unsaved).length > 0} />
  );
  if (await confirm({ title: t('runTitle', { command: request.command }), body, confirmLabel: t('run') }))
    await send(real, basis);
}
