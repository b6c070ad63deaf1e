import { TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { groupHolder } from '../../../../shared/access/access.ts';
import type { Group, Holder } from '../../../../shared/access/people.ts';
import type { GroupValues } from '../../../../shared/api/people.ts';
import { t } from '../messages.ts';
import { addGroup, updateGroup } from '../queries.ts';
import { changedValues, HolderForm } from './HolderForm.tsx';

export function GroupDialog({ group, onClose }: { group?: Group; onClose(): void }): ReactNode {
  const [initial] = useState<GroupValues>(group ?? { name: '', skey: '' });
  const [values, setValues] = useState(initial);
  const save = async (): Promise<Holder> => {
    if (!group) return groupHolder(await addGroup(values));
    await updateGroup({ id: group.id, changes: changedValues(initial, values) });
    return groupHolder(group.id);
  };
  return (
    <HolderForm
      title={t(group ? 'editGroup' : 'addGroup')}
      isValid={values.name.trim() !== ''}
      save={save}
      onClose={onClose}
    >
      <TextField
        autoFocus
        label={t('groupName')}
        value={values.name}
        onChange={(event) => setValues({ ...values, name: event.target.value })}
        slotProps={{ htmlInput: { maxLength: 100 } }}
      />
      <TextField
        label={t('groupKey')}
        helperText={t('groupKeyHint')}
        value={values.skey}
        onChange={(event) => setValues({ ...values, skey: event.target.value })}
        slotProps={{ htmlInput: { maxLength: 32, spellCheck: false } }}
      />
    </HolderForm>
  );
}
