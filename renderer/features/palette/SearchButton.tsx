import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Search, User, Users } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { nameOfGroup, nameOfUser, type People } from '../../../shared/access/people.ts';
import { useActions, useAllActions } from '../../model/actions.ts';
import { useRegistry } from '../../model/draft/registry.ts';
import { reveal } from '../../model/draft/reveal.ts';
import { choicesOf } from '../../model/draft/rowChoices.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { currentSession } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import type { Choice } from '../../ui/choices.ts';
import { Kbd, shortcutLabel } from '../../ui/Kbd.tsx';
import { QuickPick } from '../../ui/QuickPick.tsx';
import { showPerson } from '../access/state.ts';
import { useFoundThings } from '../activity/useFoundThings.ts';
import { t } from './messages.ts';
import { screenChoices } from './screenChoices.ts';

const SHORTCUT = '$mod+KeyK';
const OWN_ACTION = 'palette.open';

function peopleChoices({ users, groups }: People): Choice[] {
  return [
    ...users.map((user) => ({
      key: `user:${user.id}`,
      label: nameOfUser(user),
      place: user.login,
      icon: User,
      run: () => showPerson({ kind: 'user', id: user.id }),
    })),
    ...groups.map((group) => ({
      key: `group:${group.id}`,
      label: nameOfGroup(group),
      place: t('group'),
      icon: Users,
      run: () => showPerson({ kind: 'group', id: group.id }),
    })),
  ];
}

function Palette({ onClose }: { onClose(): void }): ReactNode {
  const registry = useRegistry();
  const people = useQuery(peopleQuery).data;
  // As they were when the palette opened, so that the list does not shift under the cursor.
  const [actions] = useState(useAllActions());
  const choices = useMemo(
    () => [
      ...actions.filter(({ id }) => id !== OWN_ACTION).map((action) => ({ ...action, key: action.id })),
      ...screenChoices(currentSession().actor),
      ...choicesOf(registry, 'nodes', (id) => reveal('nodes', id)),
      ...(people ? peopleChoices(people) : []),
      ...choicesOf(registry, 'commands', (id) => reveal('commands', id)),
      ...choicesOf(registry, 'fields', (id) => reveal('fields', id, { focus: true })),
    ],
    [actions, registry, people],
  );
  const [text, setText] = useState('');
  const search = { text, onChange: setText, found: useFoundThings(text).choices };
  return <QuickPick label={t('findAnything')} choices={choices} search={search} onClose={onClose} />;
}

export function SearchButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useActions([{ id: OWN_ACTION, label: common('search'), shortcut: SHORTCUT, run: () => setOpen(true) }]);
  return (
    <>
      <Button
        variant="outlined"
        startIcon={<Search size={14} />}
        onClick={() => setOpen(true)}
        sx={{
          flex: '0 1 280px',
          justifyContent: 'flex-start',
          fontWeight: 400,
          color: 'text.secondary',
          bgcolor: 'background.paper',
        }}
      >
        {common('search')}
        <Kbd sx={{ ml: 'auto' }}>{shortcutLabel(SHORTCUT)}</Kbd>
      </Button>
      {isOpen && <Palette onClose={() => setOpen(false)} />}
    </>
  );
}
