import { Box, Button, Link, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Inspection } from '../../../../shared/call/outcome.ts';
import { UNIT_FILE } from '../../../../shared/registry/registry.ts';
import { namespaceOf, shortName } from '../../../../shared/units/outline.ts';
import { parseExact, writeExact } from '../../../../shared/util/exactJson.ts';
import type { CallTarget } from '../../../model/draft/callTarget.ts';
import { openModule } from '../../../model/units/openModule.ts';
import { codeToRehearse } from '../../../model/units/unsaved.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { UndoOffer } from '../../undo/UndoOffer.tsx';
import { objectIn } from '../form/entries.ts';
import { type Answered, useExchanges } from '../runs.ts';
import { ChangeSummary } from './ChangeSummary.tsx';
import { t } from './messages.ts';
import { rehearseOrRun } from './rehearseOrRun.tsx';

const MESSAGE_CHARACTERS = 600;

function CallStack({ stack }: Pick<Inspection, 'stack'>): ReactNode {
  // A warning is raised by a handler of the runtime's, at the module's own line, which then stands twice.
  const isOurs = (name: string): boolean => namespaceOf(name) === 'Toolroom';
  const frames = stack.filter((frame, at) => !isOurs(frame.function) || stack[at + 1]?.line !== frame.line);
  return (
    <Box component="ol" aria-label={t('stack')} sx={{ ...mono, m: 0, p: 0, listStyle: 'none' }}>
      {frames.map(({ file, line, function: name }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stack never changes, and a frame may repeat.
        <li key={index}>
          {UNIT_FILE.test(file) ? (
            <Link
              component="button"
              onClick={() => openModule(file, line)}
              sx={{ font: 'inherit', verticalAlign: 'baseline', textAlign: 'left', py: 0.5 }}
            >
              {file}:{line}
            </Link>
          ) : (
            `${file}:${line}`
          )}{' '}
          {!isOurs(name) && shortName(name)}
        </li>
      ))}
    </Box>
  );
}

/** The same call with `apply`. The form is left without it, so that the next deletion asks again. */
function SecondCall({ request, basis }: Pick<Answered, 'request' | 'basis'>): ReactNode {
  const isBusy = useExchanges((state) => state.cancel !== undefined);
  const repeat = (rehearse: boolean): void => {
    const params = writeExact({ ...(parseExact(request.params, 'lastWins') as object), apply: true });
    rehearseOrRun({ ...request, params, rehearse, unsaved: codeToRehearse() }, basis).catch(notifyError);
  };
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75, py: 0.25 }}>
      <Button variant="outlined" disabled={isBusy} onClick={() => repeat(true)}>
        {t('rehearseApply')}
      </Button>
      <Button variant="outlined" color="warning" disabled={isBusy} onClick={() => repeat(false)}>
        {t('runApply')}
      </Button>
    </Stack>
  );
}

type Props = Answered & { target: CallTarget; isOld: boolean };

/** What the answer says in words, what the call did to the store, and the next step if there is one. */
export function AnswerSummary({ request, outcome, basis, target, isOld }: Props): ReactNode {
  const { rehearsal, written, afterWriteError, inspection, verdict } = outcome;
  const message = outcome.kind === 'answer' ? outcome.message : outcome.text;
  const asksForApply =
    verdict === 'module_refused' &&
    target.fields.some(({ name }) => name === 'apply') &&
    objectIn(request.params)?.apply !== true;
  const predicts = rehearsal && verdict !== 'not_rehearsable' && (verdict === 'done' || rehearsal.tables.length > 0);
  return (
    <Stack
      sx={{ flex: 'none', maxHeight: '45%', overflow: 'auto', gap: 0.5, px: 1.5, pb: 0.25, overflowWrap: 'anywhere' }}
    >
      <div>{message.length > MESSAGE_CHARACTERS ? `${message.slice(0, MESSAGE_CHARACTERS)}…` : message}</div>
      {inspection && inspection.stack.length > 0 && <CallStack stack={inspection.stack} />}
      {asksForApply && !isOld && <SecondCall request={request} basis={basis} />}
      {isOld && <Box sx={{ typography: 'caption', color: 'warning.main' }}>{t('outOfDate')}</Box>}
      <Box sx={{ typography: 'caption', color: 'text.secondary' }}>
        {predicts && !isOld && <ChangeSummary changes={rehearsal} rehearsed />}
        {written && <ChangeSummary changes={written} rehearsed={false} />}
      </Box>
      {written && (
        <div>
          <UndoOffer call={written.call} />
        </div>
      )}
      {afterWriteError && <Box sx={{ typography: 'caption', color: 'warning.main' }}>{afterWriteError}</Box>}
    </Stack>
  );
}
