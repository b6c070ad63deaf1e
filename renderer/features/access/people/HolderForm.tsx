import { useMutation } from '@tanstack/react-query';
import { pickBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Holder } from '../../../../shared/access/people.ts';
import { common } from '../../../platform/common.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { refreshPeople } from '../queries.ts';
import { showPerson } from '../state.ts';

/** Only what was typed is sent, so that a colleague's edit of another value stays. */
export function changedValues<Values extends Record<string, unknown>>(
  initial: Values,
  values: Values,
): Partial<Values> {
  return pickBy(values, (value, key) => value !== initial[key]);
}

/** `save` gives null where the person cancelled at a further question. */
type Props = { title: string; isValid: boolean; save(): Promise<Holder | null>; onClose(): void; children: ReactNode };

/** The dialog of an employee or a group. A refusal is shown in it, beside what was typed. */
export function HolderForm({ title, isValid, save, onClose, children }: Props): ReactNode {
  const { mutate, error, isPending } = useMutation({
    mutationFn: save,
    meta: { showsError: true },
    async onSuccess(holder) {
      if (!holder) return;
      await refreshPeople();
      showPerson(holder);
      onClose();
    },
  });
  return (
    <FormDialog
      title={title}
      submit={{ children: common('save'), disabled: !isValid, loading: isPending }}
      onSubmit={() => mutate()}
      onClose={onClose}
    >
      {children}
      <ErrorNotice error={error} />
    </FormDialog>
  );
}
