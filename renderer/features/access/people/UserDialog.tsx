import { Alert, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { userHolder } from '../../../../shared/access/access.ts';
import { type Holder, LOGIN, nameOfGroup, type User } from '../../../../shared/access/people.ts';
import type { UserValues } from '../../../../shared/api/people.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { useSession } from '../../../model/session.ts';
import { t } from '../messages.ts';
import { addUser, confirmOwnLoss, updateUser } from '../queries.ts';
import { changedValues, HolderForm } from './HolderForm.tsx';

const NEW_USER: UserValues = { login: '', name: '', groupId: null, addedGroupId: null };

export function UserDialog({ user, onClose }: { user?: User; onClose(): void }): ReactNode {
  const { people } = useAccess();
  const { version } = useSession().store;
  const [initial] = useState<UserValues>(user ?? NEW_USER);
  const [values, setValues] = useState(initial);
  const set = (changed: Partial<UserValues>): void => setValues({ ...values, ...changed });
  // A login that another program stored may break the rule, and must not keep the name from being edited.
  const isLoginValid = LOGIN.test(values.login.trim()) || values.login === user?.login;
  const save = async (): Promise<Holder | null> => {
    if (!user) return userHolder(await addUser(values));
    const changes = changedValues(initial, values);
    const users = people.users.map((one) => (one.id === user.id ? { ...one, ...changes } : one));
    if (!(await confirmOwnLoss(people, { ...people, users }))) return null;
    await updateUser({ id: user.id, changes });
    return userHolder(user.id);
  };
  const groupField = (key: 'groupId' | 'addedGroupId'): ReactNode => (
    <TextField
      select
      fullWidth
      label={t(key)}
      value={values[key] ?? 0}
      onChange={(event) => set({ [key]: Number(event.target.value) || null })}
      slotProps={{ select: { native: true } }}
    >
      <option value={0}>{t('noGroup')}</option>
      {people.groups.map((group) => (
        <option key={group.id} value={group.id}>
          {nameOfGroup(group)}
        </option>
      ))}
    </TextField>
  );
  return (
    <HolderForm title={t(user ? 'editUser' : 'addUser')} isValid={isLoginValid} save={save} onClose={onClose}>
      <TextField
        autoFocus
        label={t('name')}
        value={values.name}
        onChange={(event) => set({ name: event.target.value })}
        slotProps={{ htmlInput: { maxLength: 255 } }}
      />
      <TextField
        label={t('login')}
        value={values.login}
        error={values.login !== '' && !isLoginValid}
        helperText={t('loginHint')}
        onChange={(event) => set({ login: event.target.value })}
        slotProps={{ htmlInput: { maxLength: 100, spellCheck: false, autoComplete: 'off' } }}
      />
      {user && values.login.trim() !== user.login && (
        <Alert severity="warning">{t('loginBreaksAgent', { login: user.login })}</Alert>
      )}
      <Stack direction="row" sx={{ gap: 2 }}>
        {groupField('groupId')}
        {version === '402' && groupField('addedGroupId')}
      </Stack>
    </HolderForm>
  );
}
