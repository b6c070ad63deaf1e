import { Alert, Button } from '@mui/material';
import { SquareTerminal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { runAction } from '../../../model/actions.ts';
import { type CallTarget, callContract, keyOf, useCallTarget } from '../../../model/draft/callTarget.ts';
import { useRegistry, useSavedRegistry } from '../../../model/draft/registry.ts';
import { useNavigation } from '../../../model/navigation.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Split } from '../../../ui/Split.tsx';
import { AnswerPane } from '../answer/AnswerPane.tsx';
import { typeOf } from '../form/entries.ts';
import { t } from '../messages.ts';
import { CallForm } from './CallForm.tsx';
import { CallHeader } from './CallHeader.tsx';

/** A short form leaves the room to the answer. Each size remembers where its divider was dragged to. */
const FORM_HEIGHTS = [150, 160, 205, '42%'];

function formSize({ fields }: CallTarget): number {
  const longest = FORM_HEIGHTS.length - 1;
  const grows = fields.some((field) => ['files', 'json', 'jsonl'].includes(typeOf(field).base));
  return grows ? longest : Math.min(fields.length, longest);
}

function ReviewButton(): ReactNode {
  return (
    <Button variant="outlined" color="inherit" onClick={() => runAction('draft.review')}>
      {t('review')}
    </Button>
  );
}

export function CallPanel(): ReactNode {
  const saved = useSavedRegistry();
  const drafted = useRegistry();
  const toolId = useNavigation((state) => state.toolId);
  const chosenId = useNavigation((state) => state.commandId);
  const commands = childrenOf(drafted, 'commands', toolId ?? Number.NaN);
  const command = commands.find(({ id }) => id === chosenId) ?? commands[0];
  const target = useCallTarget(saved, command?.id);
  const isStale = useMemo(
    () => target && callContract(saved, target.commandId) !== callContract(drafted, target.commandId),
    [saved, drafted, target],
  );
  if (!command)
    return (
      <EmptyState icon={SquareTerminal} title={t('noCommand')}>
        {t('noCommandHint')}
      </EmptyState>
    );
  const header = <CallHeader commands={commands} commandId={command.id} />;
  if (!target)
    return (
      <>
        {header}
        <EmptyState icon={SquareTerminal} title={t('notSaved')} action={<ReviewButton />}>
          {t('notSavedHint')}
        </EmptyState>
      </>
    );
  const notice = isStale && (
    <Alert severity="info" icon={false} sx={{ mb: 0.5 }} action={<ReviewButton />}>
      {t('draftDiffers')}
    </Alert>
  );
  const request = (
    <>
      {header}
      <CallForm key={keyOf(target)} target={target} notice={notice} />
    </>
  );
  const size = formSize(target);
  return (
    <Split
      key={size}
      id={`console-${size}`}
      direction="vertical"
      panes={[
        { id: 'request', size: FORM_HEIGHTS[size], min: 150, content: request },
        { id: 'answer', min: 120, content: <AnswerPane key={keyOf(target)} target={target} /> },
      ]}
    />
  );
}
