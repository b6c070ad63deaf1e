import { useMemo } from 'react';
import { type CallTarget, keyOf } from '../../../model/draft/callTarget.ts';
import { typedParams } from '../form/form.ts';
import { useForm } from '../form/forms.ts';
import { useChosenEmployee } from '../state.ts';

/** A text that stands for the fields and the employee that the form would call with now. */
export function useFormState(target: CallTarget): string {
  const form = useForm(keyOf(target));
  const fields = useMemo(
    () => JSON.stringify([typedParams(target.fields, form).params, form.rowFiles, form.attachments]),
    [target, form],
  );
  return [useChosenEmployee(), fields].join('\n');
}
