import { Box, Button, Stack } from '@mui/material';
import { type ReactNode, useMemo } from 'react';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import type { Inspection, Verdict } from '../../../../shared/call/outcome.ts';
import { namespaceOf, shortName } from '../../../../shared/units/outline.ts';
import { parseExact, writeExact } from '../../../../shared/util/exactJson.ts';
import type { CallTarget } from '../../../model/draft/callTarget.ts';
import { codeToRehearse } from '../../../model/units/unsaved.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { Reason } from '../../undo/Reason.tsx';
import { UndoOffer } from '../../undo/UndoOffer.tsx';
import { AllowOffer } from '../../web/WebRequests.tsx';
import { crashPlaces } from '../crashPlaces.ts';
import { objectIn } from '../form/entries.ts';
import type { Basis, Outdated } from '../outdated.ts';
import { PlaceLink } from '../PlaceLink.tsx';
import { type Answered, useExchanges } from '../runs.ts';
import { t as sqlText } from '../sql/messages.ts';
import { hiddenColumnsOf } from '../sql/pool.ts';
import { ChangeSummary, OutOfDate, Prediction } from './ChangeSummary.tsx';
import { FileReport } from './FileReport.tsx';
import { t } from './messages.ts';
import { rehearseOrRun } from './RunDialog.tsx';

const MESSAGE_CHARACTERS = 600;

/** A developer needs the module's own words and its crash as they are. Toolroom's refusals are put in the reader's. */
function Message({ verdict, text, lacksHost }: { verdict: Verdict; text: string; lacksHost?: boolean }): ReactNode {
  const shown = text.length > MESSAGE_CHARACTERS ? `${text.slice(0, MESSAGE_CHARACTERS)}…` : text;
  return (verdict === 'crashed' && !lacksHost) || verdict === 'module_refused' ? (
    <div>{shown}</div>
  ) : (
    <Reason verdict={verdict} text={shown} />
  );
}

function CallStack({ stack }: Pick<Inspection, 'stack'>): ReactNode {
  // A warning is raised by a handler of the runtime's, at the module's own line, which then stands twice.
  const isOurs = (name: string): boolean => namespaceOf(name) === 'Toolroom';
  const frames = stack.filter((frame, at) => !isOurs(frame.function) || stack[at + 1]?.line !== frame.line);
  return (
    <Box component="ol" aria-label={t('stack')} sx={{ ...mono, m: 0, p: 0, listStyle: 'none' }}>
      {frames.map(({ file, line, function: name }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stack never changes, and a frame may repeat.
        <li key={index}>
          <PlaceLink file={file} line={line} /> {!isOurs(name) && shortName(name)}
        </li>
      ))}
    </Box>
  );
}

function Exits({ text, code }: { text: string; code: Basis['code'] }): ReactNode {
  const places = useMemo(() => crashPlaces(text, code), [text, code]);
  if (places.length === 0) return null;
  return (
    <div>
      {t('exits')} <CallStack stack={places.map((place) => ({ ...place, function: '' }))} />
    </div>
  );
}

/** The same call with `apply`. The form is left without it, so that the next deletion asks again. */
function SecondCall({ request, form }: { request: CallRequest; form: string }): ReactNode {
  const isBusy = useExchanges((state) => state.cancel !== undefined);
  const repeat = (rehearse: boolean): void => {
    const params = writeExact({ ...(parseExact(request.params, 'lastWins') as object), apply: true });
    rehearseOrRun({ ...request, params, rehearse, unsaved: codeToRehearse(), asPredicted: undefined }, form);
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

export type Callee = Pick<CallTarget, 'unit' | 'command' | 'fields'>;

/** `sameForm` is the form's state, while that is still the one that the call was made with. */
type Props = Answered & { target: Callee; outdated?: Outdated; sameForm?: string };

/** What the answer says in words, what the call did to the store, and the next step if there is one. */
export function AnswerSummary({ request, outcome, at, basis, target, outdated, sameForm }: Props): ReactNode {
  const { rehearsal, written, afterWriteError, inspection, verdict } = outcome;
  const message = outcome.kind === 'answer' ? outcome.message : outcome.text;
  const asksForApply =
    verdict === 'module_refused' &&
    target.fields.some(({ name }) => name === 'apply') &&
    objectIn(request.params)?.apply !== true;
  const hidden = hiddenColumnsOf(outcome).join(', ');
  const predicts = rehearsal && verdict !== 'not_rehearsable' && (verdict === 'done' || rehearsal.tables.length > 0);
  return (
    <>
      <Stack sx={{ flex: 'none', maxHeight: '40%', overflow: 'auto', gap: 0.5, px: 1.5, overflowWrap: 'anywhere' }}>
        {!(verdict === 'changed_since' && rehearsal) && (
          <Message verdict={verdict} text={message} lacksHost={outcome.web?.some(({ lacks }) => lacks)} />
        )}
        {inspection && inspection.stack.length > 0 && <CallStack stack={inspection.stack} />}
        {outcome.kind === 'crash' && inspection?.stack.length === 0 && <Exits text={message} code={basis.code} />}
        <Box sx={{ typography: 'caption', color: 'text.secondary' }}>
          {hidden && <div>{sqlText('hidden', { columns: hidden })}</div>}
          {predicts && !outdated && <Prediction changes={rehearsal} at={at} />}
          {written && <ChangeSummary changes={written} />}
        </Box>
      </Stack>
      {/* Below what scrolls, so that a long message never hides a warning or the next step. */}
      <Stack sx={{ flex: 'none', alignItems: 'start', gap: 0.5, px: 1.5, pt: 0.5, '&:empty': { display: 'none' } }}>
        {outdated && <OutOfDate cause={outdated} at={at} />}
        {!outdated && <FileReport outcome={outcome} />}
        {afterWriteError && <Box sx={{ typography: 'caption', color: 'warning.main' }}>{afterWriteError}</Box>}
        {asksForApply && sameForm && !outdated && <SecondCall request={request} form={sameForm} />}
        <AllowOffer requests={outcome.web} />
        {written && <UndoOffer call={written.call} />}
      </Stack>
    </>
  );
}
