import { Alert, Box, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import { reasonInWords } from '../../../../shared/words/reasons.ts';
import { isUnchanged } from '../../../../shared/writes/changes.ts';
import { peopleQuery } from '../../../model/people/queries.ts';
import { useSession } from '../../../model/session.ts';
import { common } from '../../../platform/common.ts';
import { currentLanguage } from '../../../platform/defineMessages.ts';
import { sourceName, sourceText } from '../../../ui/calls/sourceText.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { ChangesView } from '../../undo/ChangesView.tsx';
import { useBasisOf } from '../basis.ts';
import { t } from '../messages.ts';
import { outdatedBy } from '../outdated.ts';
import { type Answered, answerTo, keptParams, send } from '../runs.ts';
import { t as sqlText } from '../sql/messages.ts';
import { textOfCall } from '../sql/pool.ts';
import { OutOfDate, Prediction } from './ChangeSummary.tsx';

/** `changed` is the answer of a run that found other rows than were shown. It holds the new prediction. */
type Question = { id: string; request: CallRequest; form: string; changed?: Answered };

const useQuestion = create<Question | null>(() => null);

function ask(question: Omit<Question, 'id'>): void {
  useQuestion.setState({ ...question, id: crypto.randomUUID() }, true);
}

function close(): void {
  useQuestion.setState(null, true);
}

/** Rehearses at once, but asks before a real run. */
export function rehearseOrRun(request: CallRequest, form: string): void {
  if (request.rehearse) void send(request, form);
  else ask({ request, form });
}

/** A real run never takes unsaved code, and writes only the rows that were shown. */
async function run({ request, form }: Question, shown: Answered): Promise<void> {
  close();
  const exchange = await send({ ...request, unsaved: {}, asPredicted: shown.outcome.prediction }, form);
  if (exchange && 'outcome' in exchange && exchange.outcome.verdict === 'changed_since')
    ask({ request, form, changed: exchange });
}

function Predicted({ outcome, at }: Answered): ReactNode {
  if (outcome.rehearsal && (outcome.verdict === 'done' || outcome.verdict === 'changed_since'))
    return <Prediction changes={outcome.rehearsal} at={at} />;
  const text = outcome.kind === 'answer' ? outcome.message : outcome.text;
  const words = outcome.verdict === 'crashed' ? undefined : reasonInWords(outcome.verdict, text, currentLanguage());
  if (words && outcome.verdict === 'not_rehearsable') return words;
  return t('noPrediction', { cause: words ?? text.slice(0, 300) });
}

function RunQuestion({ question }: { question: Question }): ReactNode {
  const { id, request, changed } = question;
  const { actor, store } = useSession();
  const employee = useQuery(peopleQuery).data?.users.find((user) => user.id === request.asUserId) ?? actor;
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['prediction', id],
    queryFn: ({ signal }) =>
      answerTo({ ...request, unsaved: {}, rehearse: true, keepsPrediction: true, inspect: false }, signal),
    initialData: changed,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
  });
  const shown = isFetching ? undefined : data;
  const basisOf = useBasisOf([request]);
  const outdated = shown && outdatedBy(shown.basis, basisOf(request, {}));
  const isChecked = shown?.outcome.prediction !== undefined;
  const changes = isChecked && shown.outcome.rehearsal;
  const isSql = request.unit === '';
  const sent = isSql ? textOfCall(request.params) : keptParams(request.params, '…');
  const fields = [sent, ...request.files.map(({ entry }) => entry.real_name)].join('\n');
  const hasFields = fields !== '{}';
  const who = { store: store.name, login: employee.login };
  const rehearsal = shown?.outcome.prediction;
  const actions = (
    <>
      {outdated && (
        <Button onClick={() => refetch()} sx={{ mr: 'auto' }}>
          {t('rehearseAgain')}
        </Button>
      )}
      <Button variant="outlined" autoFocus onClick={close}>
        {common('cancel')}
      </Button>
      {/* Made anew when it is ready, to take the focus. A second question is not answered by a second Enter. */}
      <Button key={shown?.at} type="submit" variant="contained" disabled={!shown} autoFocus={!changed}>
        {t('run')}
      </Button>
    </>
  );
  return (
    <FormDialog
      title={t('runTitle', { command: isSql ? 'SQL' : request.command })}
      actions={actions}
      outcome={outdated && <OutOfDate cause={outdated} at={shown.at} />}
      onSubmit={() => shown && run(question, shown)}
      onClose={close}
    >
      {changed?.outcome.rehearsal && <Alert severity="warning">{t('changedSince')}</Alert>}
      <div>
        {isSql ? sqlText('runWrites', who) : t(hasFields ? 'runWrites' : 'runWritesPlain', who)}
        <Box sx={{ ...mono, maxHeight: 120, overflow: 'auto', whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
          {hasFields && fields}
        </Box>
        {Object.keys(request.unsaved).length > 0 && t('runTakesSaved')}
      </div>
      {shown?.outcome.source && (
        <div>
          {sourceName(shown.outcome.source)}. {sourceText(shown.outcome.source)}
        </div>
      )}
      <ErrorNotice error={error} onRetry={refetch} />
      <Box role="status" sx={{ fontWeight: 500, overflowWrap: 'anywhere' }}>
        {shown ? <Predicted {...shown} /> : isFetching && t('predicting')}
      </Box>
      {shown && !isChecked && <Alert severity="warning">{t('unchecked')}</Alert>}
      {changes && !isUnchanged(changes) && (
        <ChangesView
          key={shown.at}
          changes={changes}
          source={rehearsal ? { rehearsal, earlier: changed?.request.asPredicted } : undefined}
        />
      )}
    </FormDialog>
  );
}

export function RunDialog(): ReactNode {
  const question = useQuestion();
  useEffect(() => close, []);
  return question && <RunQuestion key={question.id} question={question} />;
}
