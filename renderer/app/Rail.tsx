import { Badge, Box, ButtonBase, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { AppearanceMenu } from '../features/settings/AppearanceMenu.tsx';
import { useActions } from '../model/actions.ts';
import { navigate } from '../model/navigation.ts';
import { t } from './messages.ts';
import { useScreens } from './screens.tsx';
import { askToNotify, useWaitingCount } from './waiting.ts';

export function Rail(): ReactNode {
  const { allowed, current } = useScreens();
  const waiting = useWaitingCount();
  useActions(
    allowed.map(({ name, icon }, index) => ({
      id: `screen.${name}`,
      label: t('goTo', { screen: t(name) }),
      icon,
      shortcut: `$mod+Digit${index + 1}`,
      run: () => navigate({ screen: name }),
    })),
  );
  return (
    <Stack
      component="nav"
      aria-label={t('screens')}
      sx={{
        flex: 'none',
        minWidth: 64,
        overflow: 'hidden auto',
        p: 0.5,
        gap: 0.25,
        bgcolor: 'background.chrome',
        borderRight: 1,
        borderColor: 'divider',
      }}
    >
      {allowed.map(({ name, icon: Icon }) => (
        <ButtonBase
          key={name}
          aria-current={name === current.name ? 'page' : undefined}
          onClick={() => {
            if (name === 'approvals') askToNotify();
            navigate({ screen: name });
          }}
          sx={{
            flexDirection: 'column',
            gap: 0.5,
            flex: 'none',
            px: 0.25,
            py: 0.75,
            borderRadius: 1,
            font: 'inherit',
            fontSize: 10.5,
            fontWeight: 500,
            lineHeight: 1.2,
            color: 'text.secondary',
            '&:hover': { bgcolor: 'action.hover' },
            '&[aria-current]': { color: 'primary.main', bgcolor: 'action.selected' },
          }}
        >
          <Badge color="warning" badgeContent={name === 'approvals' && waiting > 0 ? waiting : undefined}>
            <Icon size={19} />
          </Badge>
          {t(name)}
        </ButtonBase>
      ))}
      <Box sx={{ mt: 'auto', mb: 0.5, alignSelf: 'center' }}>
        <AppearanceMenu />
      </Box>
    </Stack>
  );
}
