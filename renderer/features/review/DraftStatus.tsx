import { Button, Chip, Stack, Tooltip, Typography } from '@mui/material';
import { Eye, FolderPlus, Lock, Plus, Redo2, Save, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import { type Action, useActions } from '../../model/actions.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { stepDraft, useDraft } from '../../model/draft/draftState.ts';
import { stepByKey } from '../../model/draft/keys.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useSavedRegistry } from '../../model/draft/registry.ts';
import { useFreshRegistry } from '../../model/draft/useFreshRegistry.ts';
import { useNavigation } from '../../model/navigation.ts';
import { useUnsavedCode } from '../../model/units/unsaved.ts';
import { IconAction } from '../../ui/IconAction.tsx';
import { lazyView } from '../../ui/lazyView.tsx';
import { useAccessState } from '../access/state.ts';
import { addNode } from '../registry/rows/addRows.ts';
import { countLines, describeChanges, namesFor } from './changeLines.ts';
import { t } from './messages.ts';
import { useLockText } from './queries.ts';
import { forgetDraftIfSaved } from './saveDraft.ts';

const DraftReview = lazyView(async () => (await import('./DraftReview.tsx')).DraftReview);

const LOCK_CHECK_MS = 15_000;

function WarningChip({ icon, label, why }: { icon: ReactElement; label: string; why: string }): ReactNode {
  return (
    <Tooltip title={why} describeChild>
      <Chip tabIndex={0} color="warning" variant="outlined" icon={icon} label={label} sx={{ pl: 0.5 }} />
    </Tooltip>
  );
}

function useStep(direction: 'undo' | 'redo'): Omit<Action, 'id' | 'run'> & Required<Pick<Action, 'icon'>> {
  const step = useDraft((draft) => draft[direction].at(-1)?.label);
  return {
    label: step === undefined ? rowText(direction) : `${rowText(direction)}: ${step}`,
    icon: direction === 'undo' ? Undo2 : Redo2,
    shortcut: direction === 'undo' ? '$mod+KeyZ' : '$mod+Shift+KeyZ',
    disabled: step === undefined,
  };
}

export function DraftStatus(): ReactNode {
  const rows = useDraftChanges();
  const saved = useSavedRegistry();
  const count = useMemo(() => countLines(describeChanges(rows, namesFor(rows, [saved]))), [rows, saved]);
  useFreshRegistry();
  const readOnly = useReadOnlyReason();
  const disabled = readOnly !== null;
  const lock = useLockText(rows, LOCK_CHECK_MS);
  const [isReviewing, setReviewing] = useState(false);
  const [undo, redo] = [useStep('undo'), useStep('redo')];
  const isOnModule = useNavigation(({ screen, tab }) => screen === 'tools' && tab === 'module');
  // A key must not undo what is out of sight, nor take Ctrl+S from unsaved code.
  const showsDraft =
    useNavigation(({ screen }) => ['tools', 'access', 'memory', 'repository'].includes(screen)) && !isOnModule;
  const isOnPeople = useAccessState(({ tab }) => tab !== 'commands');
  const stepAction = (direction: 'undo' | 'redo'): Pick<Action, 'run'> & Partial<Action> =>
    showsDraft
      ? { run: () => stepByKey(direction, !(isOnPeople && useNavigation.getState().screen === 'access')) }
      : { shortcut: undefined, run: () => stepDraft(direction) };
  const hasUnsavedModule = Object.keys(useUnsavedCode()).length > 0 && isOnModule;
  const review = (): void => setReviewing(true);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a save whose answer was lost shows as a changed registry
  useEffect(() => void forgetDraftIfSaved().then((wasSaved) => wasSaved && setReviewing(false)), [saved]);
  useActions([
    {
      id: 'draft.review',
      label: t('review'),
      icon: Save,
      shortcut: hasUnsavedModule ? undefined : '$mod+KeyS',
      disabled: count === 0,
      run: review,
    },
    { id: 'draft.undo', ...undo, ...stepAction('undo') },
    { id: 'draft.redo', ...redo, ...stepAction('redo') },
    { id: 'catalog.newTool', label: rowText('newTool'), icon: Plus, disabled, run: () => addNode(false) },
    { id: 'catalog.newFolder', label: rowText('newFolder'), icon: FolderPlus, disabled, run: () => addNode(true) },
  ]);

  return (
    <Stack direction="row" sx={{ alignItems: 'center', gap: 0.75 }}>
      {readOnly && <WarningChip icon={<Eye size={12} />} label={t('readOnly')} why={readOnly} />}
      {!readOnly && lock && <WarningChip icon={<Lock size={12} />} label={t('lockedShort')} why={lock} />}
      {!readOnly && (
        <Stack direction="row">
          <IconAction {...undo} onClick={() => stepDraft('undo')} />
          <IconAction {...redo} onClick={() => stepDraft('redo')} />
        </Stack>
      )}
      {count > 0 && (
        <>
          <Typography noWrap sx={{ flex: 'none', color: 'text.secondary' }}>
            {t('unsaved', { count })}
          </Typography>
          <Button variant="contained" onClick={review}>
            {t('review')}
          </Button>
        </>
      )}
      {isReviewing && <DraftReview onClose={() => setReviewing(false)} />}
    </Stack>
  );
}
