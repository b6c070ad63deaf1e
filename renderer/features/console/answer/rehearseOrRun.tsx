import { Stack } from '@mui/material';
import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import { keyOf } from '../../../model/draft/callTarget.ts';
import { currentSession } from '../../../model/session.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { t } from '../messages.ts';
import { send, useExchanges } from '../runs.ts';
import { ChangeCounts } from './Changes.tsx';

/** What the last call predicted, if it was a rehearsal of this very call. */
function prediction(request: CallRequest): ReactNode {
  const [last] = useExchanges.getState().kept;
  if (!last || !('outcome' in last) || !last.outcome.rehearsal || last.outcome.verdict !== 'done') return null;
  const outline = (call: CallRequest): unknown[] => [keyOf(call), call.params, call.asUserId, call.files, call.unsaved];
  return isEqual(outline(last.request), outline(request)) && <ChangeCounts rehearsal={last.outcome.rehearsal} />;
}

/** Rehearses at once, but asks before a real run, which never takes unsaved code. */
export async function rehearseOrRun(request: CallRequest): Promise<void> {
  if (request.rehearse) return send(request);
  const real = { ...request, unsaved: {} };
  const body = (
    <Stack spacing={1}>
      <span>{t('runWrites', { store: currentSession().store.name })}</span>
      {Object.keys(request.unsaved).length > 0 && <span>{t('runTakesSaved')}</span>}
      {prediction(real)}
    </Stack>
  );
  if (await confirm({ title: t('runTitle', { command: request.command }), body, confirmLabel: t('run') }))
    await send(real);
}
