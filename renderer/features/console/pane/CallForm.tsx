import { Alert, Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { type CallTarget, keyOf } from '../../../model/draft/callTarget.ts';
import { useRight } from '../../../model/session.ts';
import { codeToRehearse, unsavedUnits, useUnsaved } from '../../../model/units/unsaved.ts';
import { notifyError } from '../../../platform/notify.tsx';
import type { CallToSchedule } from '../../schedules/ScheduleDialog.tsx';
import { CallButtons } from '../answer/CallButtons.tsx';
import { rehearseOrRun } from '../answer/RunDialog.tsx';
import { useFormState } from '../answer/useFormState.ts';
import { typeOf } from '../form/entries.ts';
import { FieldsForm, FieldsJson } from '../form/FieldsForm.tsx';
import { withFiles } from '../form/files.ts';
import { entryOf, type Form, type FormProblem, isJsonBroken, readForm } from '../form/form.ts';
import { useForm } from '../form/forms.ts';
import { t as formText } from '../form/messages.ts';
import { t } from '../messages.ts';
import { useChosenEmployee, useConsole } from '../state.ts';
import { ViewSwitch } from './CallHeader.tsx';
import { ScheduleButton } from './ScheduleButton.tsx';

function fileProblems({ fields }: CallTarget, { attachments }: Form): FormProblem[] {
  const declared = fields.find((field) => typeOf(field).base === 'files');
  const field = declared?.name ?? 'files';
  const unplaced = attachments.find(({ elemId }) => elemId.trim() === '');
  if (unplaced) return [{ field, message: formText('needsElement', { name: unplaced.name }) }];
  return declared?.required && attachments.length === 0 ? [{ field, message: formText('needsFile') }] : [];
}

/** The fields of one command and the two ways to call it. Give it a new key for a new command. */
export function CallForm({ target, notice }: { target: CallTarget; notice: ReactNode }): ReactNode {
  const formKey = keyOf(target);
  const form = useForm(formKey);
  const { params, problems } = useMemo(() => {
    const read = readForm(target.command, target.fields, form);
    return { ...read, problems: [...read.problems, ...fileProblems(target, form)] };
  }, [target, form]);
  const isBroken = useMemo(() => isJsonBroken(form), [form]);
  const showsJson = useConsole((state) => state.showsJson) || isBroken;
  const scroller = useRef<HTMLDivElement>(null);
  const asUserId = useChosenEmployee();
  const formState = useFormState(target);
  const unsavedFiles = unsavedUnits(useUnsaved((state) => state.files)).join(', ');
  const maySave = useRight('saveModules');
  const mayCall = useRight('runTools');
  const [heldBack, setHeldBack] = useState<{ rehearse: boolean }>();

  const readCall = async (): Promise<CallToSchedule> => {
    const { unit, command } = target;
    return { unit, command, asUserId, ...(await withFiles(params, form)) };
  };
  const sendAnyway = async (rehearse: boolean): Promise<void> => {
    setHeldBack(undefined);
    const options = { rehearse, unsaved: codeToRehearse(), debug: false, inspect: true };
    rehearseOrRun({ ...(await readCall()), ...options }, formState);
  };
  const submit = (rehearse: boolean): void => {
    if (problems.length > 0) setHeldBack({ rehearse });
    else sendAnyway(rehearse).catch(notifyError);
  };
  useEffect(() => {
    if (heldBack) scroller.current?.querySelector('[data-problem]')?.scrollIntoView({ block: 'nearest' });
  }, [heldBack]);

  // An empty required field shows its problem only after an attempt to send.
  const shownProblems = problems.filter(({ field }) => heldBack || field === '' || entryOf(form, field));
  const Fields = showsJson ? FieldsJson : FieldsForm;
  return (
    <>
      <Stack
        ref={scroller}
        tabIndex={target.fields.length === 0 ? 0 : undefined}
        sx={{ flex: 1, minHeight: 0, overflow: 'auto', px: 1.5, py: 0.5, '& > *': { flexShrink: 0 } }}
      >
        {notice}
        {!mayCall && <Alert severity="info">{t('mayNotCall')}</Alert>}
        <Fields formKey={formKey} fields={target.fields} form={form} problems={shownProblems} />
      </Stack>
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
      {maySave && unsavedFiles !== '' && (
        <Typography
          variant="caption"
          title={unsavedFiles}
          sx={{ flex: 'none', px: 1.5, pb: 0.25, color: 'warning.main' }}
        >
          {t('rehearsesUnsaved')}
        </Typography>
      )}
      <CallButtons command={target.command} mayCall={mayCall} onCall={submit}>
        <ScheduleButton mayCall={mayCall} read={readCall} />
        <ViewSwitch showsJson={showsJson} isLocked={isBroken} />
      </CallButtons>
    </>
  );
}
