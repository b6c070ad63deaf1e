import { Alert, Box, Button, CircularProgress, Tooltip } from '@mui/material';
import { FlaskConical, Play, Square } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { common } from '../i18n/common.ts';
import { useUnsavedCode } from '../module/unsaved.ts';
import { useRight } from '../session.ts';
import { shortcutLabel, useActions } from '../shell/actions.ts';
import { notifyError } from '../ui/notify.tsx';
import { useChosenEmployee, ViewSwitch } from './CallHeader.tsx';
import { typeOf } from './form/entries.ts';
import { FieldsForm, FieldsJson } from './form/FieldsForm.tsx';
import { withFiles } from './form/files.ts';
import { entryOf, type Form, type FormProblem, isJsonBroken, readForm } from './form/form.ts';
import { useForm } from './form/forms.ts';
import { t as formText } from './form/messages.ts';
import { useExchanges } from './history/runs.ts';
import { t } from './messages.ts';
import { rehearseOrRun } from './rehearseOrRun.tsx';
import { useConsole } from './state.ts';
import { keyOf, type Target } from './target.ts';

const REHEARSE_KEYS = '$mod+Enter';
const RUN_KEYS = '$mod+Shift+Enter';

function missingFiles({ fields }: Target, form: Form): FormProblem[] {
  const needed = fields.filter((field) => field.required && typeOf(field).base === 'files');
  return form.attachments.length > 0 ? [] : needed.map(({ name }) => ({ field: name, message: formText('needsFile') }));
}

/** The fields of one command and the two ways to call it. Give it a new key for a new command. */
export function CallForm({ target }: { target: Target }): ReactNode {
  const formKey = keyOf(target);
  const form = useForm(formKey);
  const { params, problems } = useMemo(() => {
    const read = readForm(target.command, target.fields, form);
    return { ...read, problems: [...read.problems, ...missingFiles(target, form)] };
  }, [target, form]);
  const isBroken = useMemo(() => isJsonBroken(form), [form]);
  const showsJson = useConsole((state) => state.showsJson) || isBroken;
  const cancel = useExchanges((state) => state.cancel);
  const asUserId = useChosenEmployee();
  const unsavedCode = useUnsavedCode();
  const unsaved = useRight('saveModules') ? unsavedCode : {};
  const mayCall = useRight('runTools');
  const [heldBack, setHeldBack] = useState<{ rehearse: boolean }>();

  const sendAnyway = async (rehearse: boolean): Promise<void> => {
    setHeldBack(undefined);
    const { unit, command } = target;

    await rehearseOrRun({
      unit,
      command,
      ...(await withFiles(params, form)),
      asUserId,
      rehearse,
      unsaved,
      debug: false,
      inspect: true,
    });
  };
  const submit = (rehearse: boolean): void => {
    if (problems.length > 0) setHeldBack({ rehearse });
    else sendAnyway(rehearse).catch(notifyError);
  };
  const isIdle = mayCall && !cancel;
  useActions([
    {
      id: 'console.rehearse',
      label: t('rehearseCommand', { command: target.command }),
      icon: FlaskConical,
      shortcut: REHEARSE_KEYS,
      disabled: !isIdle,
      run: () => submit(true),
    },
    {
      id: 'console.run',
      label: t('runCommand', { command: target.command }),
      icon: Play,
      shortcut: RUN_KEYS,
      disabled: !isIdle,
      run: () => submit(false),
    },
    { id: 'console.cancel', label: t('cancelCall'), icon: Square, disabled: !cancel, run: () => cancel?.() },
  ]);

  // A required field is not scolded for being empty before anyone has tried to send it.
  const shownProblems = problems.filter(({ field }) => heldBack || field === '' || entryOf(form, field));
  const Fields = showsJson ? FieldsJson : FieldsForm;
  const unsavedFiles = Object.keys(unsaved);
  return (
    <>
      <Box sx={{ flex: 1, minHeight: 0, overflow: 'auto', px: 1.5, py: 0.5 }}>
        <Fields formKey={formKey} fields={target.fields} form={form} problems={shownProblems} />
      </Box>
      {heldBack && problems.length > 0 && (
        <Alert
          severity="warning"
          square
          action={
            <Button color="inherit" onClick={() => sendAnyway(heldBack.rehearse).catch(notifyError)}>
              {t('sendAnyway')}
            </Button>
          }
        >
          {isBroken ? t('jsonRefused') : t('wouldRefuse', { names: problems.map(({ field }) => field).join(', ') })}
        </Alert>
      )}
      {!mayCall && (
        <Alert severity="info" square>
          {t('mayNotCall')}
        </Alert>
      )}
      {unsavedFiles.length > 0 && (
        <Box sx={{ typography: 'caption', color: 'warning.main', px: 1.5, pt: 0.5, overflowWrap: 'anywhere' }}>
          {t('rehearsesUnsaved', { files: unsavedFiles.join(', ') })}
        </Box>
      )}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.75, px: 1.5, py: 1 }}>
        {/* One button, so that the focus stays on it from the call to its cancelling. */}
        <Tooltip describeChild title={cancel ? '' : `${t('rehearseHint')} (${shortcutLabel(REHEARSE_KEYS)})`}>
          <Button
            variant="contained"
            startIcon={cancel ? <CircularProgress size={14} color="inherit" aria-hidden /> : <FlaskConical />}
            onClick={(event) => (cancel ? event.detail < 2 && cancel() : submit(true))}
            sx={{ minWidth: 104 }}
          >
            {cancel ? common('cancel') : t('rehearse')}
          </Button>
        </Tooltip>
        <Button
          variant="outlined"
          color="warning"
          startIcon={<Play />}
          disabled={!isIdle}
          onClick={() => submit(false)}
          sx={{ mr: 'auto' }}
        >
          {t('runAsks')}
        </Button>
        <ViewSwitch showsJson={showsJson} isLocked={isBroken} />
      </Box>
    </>
  );
}
