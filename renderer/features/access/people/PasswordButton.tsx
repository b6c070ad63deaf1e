import { Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { nameOfUser, type User } from '../../../../shared/access/people.ts';
import { useSession } from '../../../model/session.ts';
import { common } from '../../../platform/common.ts';
import { CodeBlock } from '../../../ui/CodeBlock.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { t } from '../messages.ts';
import { newPassword, refreshPeople } from '../queries.ts';

export function PasswordButton({ user }: { user: User }): ReactNode {
  const making = useMutation({ mutationFn: () => newPassword({ userId: user.id }), gcTime: 0 });
  const isSelf = useSession().actor.id === user.id;
  const name = nameOfUser(user);
  const ask = async (): Promise<void> => {
    const question = {
      title: t('passwordQuestion', { name }),
      body: [user.hasPassword && t('passwordReplaced'), !isSelf && t('keysEnd')].filter(Boolean).join(' '),
      confirmLabel: t('newPassword'),
    };
    if (await confirm({ ...question, danger: true })) making.mutate();
  };
  // Refreshed only on closing, since a new password of one's own may end this sign-in before it is copied.
  const close = (): void => {
    making.reset();
    void refreshPeople();
  };
  const done = (
    <Button variant="contained" type="submit" autoFocus>
      {common('close')}
    </Button>
  );
  return (
    <>
      <Button onClick={ask}>{t('newPassword')}</Button>
      {making.data && (
        <FormDialog title={t('passwordOf', { name })} actions={done} onSubmit={close} onClose={close}>
          <Typography>{t('passwordOnce', { login: user.login })}</Typography>
          <CodeBlock text={making.data} label={t('newPassword')} />
        </FormDialog>
      )}
    </>
  );
}
