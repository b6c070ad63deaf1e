import { Box, Dialog, Stack, Tab, Tabs, Typography } from '@mui/material';
import { BookmarkPlus, Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { isUnchanged } from '../../../../shared/writes/changes.ts';
import type { CallTarget } from '../../../model/draft/callTarget.ts';
import { useUnitView } from '../../../model/units/openModule.ts';
import { CodeBlock } from '../../../ui/CodeBlock.tsx';
import { formatMoment, formatMs } from '../../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../../ui/calls/VerdictMark.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { shortcutLabel } from '../../../ui/Kbd.tsx';
import { ChangesView } from '../../undo/ChangesView.tsx';
import { UndoOffer } from '../../undo/UndoOffer.tsx';
import { WebRequests } from '../../web/WebRequests.tsx';
import { useBasisOf } from '../basis.ts';
import { outdatedBy } from '../outdated.ts';
import { type Answered, type Run, useShownExchange } from '../runs.ts';
import { SaveCallDialog } from '../saved/SaveCallDialog.tsx';
import { tablesOf } from '../sql/pool.ts';
import { type AnswerTab, useConsole } from '../state.ts';
import { AgentText } from './AgentText.tsx';
import { AnswerSummary, type Callee } from './AnswerSummary.tsx';
import { REHEARSE_KEYS } from './CallButtons.tsx';
import { t } from './messages.ts';
import { Statements } from './Statements.tsx';
import { Tables } from './Tables.tsx';
import { useFormState } from './useFormState.ts';

/** The parts that this answer has. */
function partsOf(answered: Answered, isOld: boolean): Partial<Record<AnswerTab, ReactNode>> {
  const { outcome } = answered;
  const { rehearsal, written, prediction, inspection, web } = outcome;
  const changes = isOld ? undefined : (written ?? rehearsal);
  const tables = tablesOf(outcome);
  return {
    agent: <AgentText {...answered} />,
    ...(tables.length > 0 && { rows: <Tables tables={tables} /> }),
    ...(changes &&
      !isUnchanged(changes) && {
        changes: (
          <Box sx={{ px: 1.5, py: 0.5 }}>
            <ChangesView
              key={answered.at}
              changes={changes}
              source={written ? { call: written.call } : prediction ? { rehearsal: prediction } : undefined}
            />
          </Box>
        ),
      }),
    ...(web && {
      web: (
        <Box sx={{ px: 1.5, py: 0.5 }}>
          <WebRequests requests={web} />
        </Box>
      ),
    }),
    ...(inspection?.statements.length && { sql: <Statements inspection={inspection} /> }),
    ...(inspection?.printed && { printed: <Printed text={inspection.printed} /> }),
  };
}

function Printed({ text }: { text: string }): ReactNode {
  return (
    <Stack spacing={0.5} sx={{ p: 1.5 }}>
      <Typography variant="caption" sx={{ color: 'text.secondary' }}>
        {t('printedHint')}
      </Typography>
      <CodeBlock text={text} label={t('printed')} />
    </Stack>
  );
}

const statusStyle = { flex: 1, minWidth: 0, alignItems: 'center', flexWrap: 'wrap', columnGap: 1 };

type AnswerProps = { answered: Answered & { form: string }; target: Callee; form: string; sizeButton: ReactNode };

function Answer({ answered, target, form, sizeButton }: AnswerProps): ReactNode {
  const [isSaving, setSaving] = useState(false);
  const sameForm = form === answered.form ? answered.form : undefined;
  const isPrediction = answered.request.rehearse || answered.outcome.verdict === 'changed_since';
  const basisOf = useBasisOf(isPrediction ? [target] : []);
  const cause = sameForm ? outdatedBy(answered.basis, basisOf(target)) : 'call';
  const outdated = isPrediction ? cause : undefined;
  const isOld = outdated !== undefined;
  const parts = useMemo(() => partsOf(answered, isOld), [answered, isOld]);
  // Deferred, so that the verdict shows before a large part is drawn.
  const showsPart = useDeferredValue(true, false);
  const wanted = useConsole((state) => state.answerTab);
  const tab = [wanted, 'changes' as const, 'rows' as const].find((name) => name && name in parts) ?? 'agent';
  return (
    <>
      <Stack direction="row" sx={{ alignItems: 'center', gap: 0.5, pl: 1.5, pr: 0.75, pt: 0.75 }}>
        <Stack role="status" direction="row" sx={[statusStyle, isOld && { filter: 'grayscale(1)' }]}>
          <VerdictMark verdict={answered.outcome.verdict} />
          {answered.request.rehearse && answered.outcome.verdict !== 'not_rehearsable' && <RehearsedMark />}
          <Typography variant="caption" sx={{ color: 'text.secondary' }}>
            {formatMs(answered.tripMs)}
          </Typography>
        </Stack>
        {target.unit !== '' && <IconAction icon={BookmarkPlus} label={t('saveCall')} onClick={() => setSaving(true)} />}
        {sizeButton}
      </Stack>
      <AnswerSummary {...answered} target={target} outdated={outdated} sameForm={sameForm} />
      <Tabs
        value={tab}
        onChange={(_event, answerTab: AnswerTab) => useConsole.setState({ answerTab })}
        aria-label={t('parts')}
        variant="scrollable"
        scrollButtons={false}
        sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
      >
        {(Object.keys(parts) as AnswerTab[]).map((name) => (
          <Tab key={name} value={name} label={t(name)} sx={{ px: 1.25 }} />
        ))}
      </Tabs>
      <Box
        key={tab}
        role="tabpanel"
        tabIndex={0}
        aria-label={t(tab)}
        sx={{ flex: 1, minHeight: tab === 'rows' ? 170 : 60, overflow: 'auto' }}
      >
        {showsPart && parts[tab]}
      </Box>
      {isSaving && <SaveCallDialog {...answered} onClose={() => setSaving(false)} />}
    </>
  );
}

/** A run that wrote can be undone for as long as it is in the history, although its answer is gone. */
function NoAnswer({ run }: { run?: Run }): ReactNode {
  if (run?.call !== undefined)
    return <EmptyState title={t('ranAt', { time: formatMoment(run.at) })} action={<UndoOffer call={run.call} />} />;
  return (
    <EmptyState title={t('noAnswer')}>
      {run ? t('answerGone') : t('noAnswerHint', { keys: shortcutLabel(REHEARSE_KEYS) })}
    </EmptyState>
  );
}

/** Give it a new key for a new target. */
export function AnswerPane({ target }: { target: CallTarget }): ReactNode {
  return <AnswerOf target={target} form={useFormState(target)} />;
}

/** `form` stands for what would be sent now. */
export function AnswerOf({ target, form }: { target: Callee; form: string }): ReactNode {
  const { exchange: latest, run } = useShownExchange(target);
  // Deferred, so that the buttons respond while the answer is drawn.
  const exchange = useDeferredValue(latest);
  const [isLarge, setLarge] = useState(false);
  // The enlarged answer would cover the line that its link leads to.
  useEffect(() => useUnitView.subscribe(({ cursorTarget }) => cursorTarget && setLarge(false)), []);
  if (!exchange) return latest ? null : <NoAnswer run={run} />;
  if ('error' in exchange) {
    const { error, request } = exchange;
    if (!(error instanceof Refusal && error.code === 'cancelled')) return <ErrorNotice error={error} sx={{ m: 1.5 }} />;
    return <EmptyState title={t('cancelled')}>{t(request.rehearse ? 'nothingWritten' : 'takenBack')}</EmptyState>;
  }
  const sizeButton = (
    <IconAction
      icon={isLarge ? Minimize2 : Maximize2}
      label={t(isLarge ? 'shrink' : 'enlarge')}
      onClick={() => setLarge(!isLarge)}
    />
  );
  const answer = <Answer key={exchange.id} answered={exchange} target={target} form={form} sizeButton={sizeButton} />;
  if (!isLarge)
    return (
      <Stack component="section" aria-label={t('answer')} sx={{ height: 1, overflow: 'auto' }}>
        {answer}
      </Stack>
    );
  return (
    <Dialog
      open
      fullWidth
      maxWidth={false}
      onClose={() => setLarge(false)}
      slotProps={{ paper: { 'aria-label': t('answer'), sx: { height: 1 } } }}
    >
      {answer}
    </Dialog>
  );
}
