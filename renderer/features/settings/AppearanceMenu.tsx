import { ListSubheader, Menu, MenuItem } from '@mui/material';
import { Check, Languages, SunMoon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Preferences } from '../../../shared/api/host.ts';
import { useActions } from '../../model/actions.ts';
import { IconAction } from '../../ui/IconAction.tsx';
import { t } from './messages.ts';
import { changePreferences, usePreferences } from './preferences.ts';

type Option = { group: keyof Preferences; value: string; label: string };

function choices(): Option[] {
  return [
    { group: 'theme', value: 'system', label: t('system') },
    { group: 'theme', value: 'light', label: t('light') },
    { group: 'theme', value: 'dark', label: t('dark') },
    { group: 'language', value: 'system', label: t('system') },
    { group: 'language', value: 'en', label: 'English' },
    { group: 'language', value: 'ru', label: 'Русский' },
    { group: 'language', value: 'uk', label: 'Українська' },
  ];
}

function choose({ group, value }: Option): void {
  changePreferences({ [group]: value });
}

export function AppearanceMenu(): ReactNode {
  const preferences = usePreferences();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  useActions(
    choices().map((choice) => ({
      id: `${choice.group}.${choice.value}`,
      label: `${t(choice.group)}: ${choice.label}`,
      icon: choice.group === 'theme' ? SunMoon : Languages,
      run: () => choose(choice),
    })),
  );
  const items = choices().flatMap((choice) => {
    const { group, value, label } = choice;
    const isChosen = preferences[group] === value;
    return [
      value === 'system' && (
        <ListSubheader key={group} role="presentation">
          {t(group)}
        </ListSubheader>
      ),
      <MenuItem key={group + value} role="menuitemradio" aria-checked={isChosen} onClick={() => choose(choice)}>
        <Check size={14} visibility={isChosen ? undefined : 'hidden'} />
        {label}
      </MenuItem>,
    ];
  });
  return (
    <>
      <IconAction
        icon={SunMoon}
        label={t('appearance')}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      />
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)} onClick={() => setAnchor(null)}>
        {items}
      </Menu>
    </>
  );
}
