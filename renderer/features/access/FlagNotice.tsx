import { Box, Button, Stack, Typography } from '@mui/material';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flag } from '../../../shared/access/accessFlags.ts';
import { nameOfUser } from '../../../shared/access/people.ts';
import { useRight } from '../../model/session.ts';
import { t } from './messages.ts';
import { setBlocked, setOperations } from './queries.ts';

type Obstacle = { text: string; fixLabel: string; fix(): void };

function obstaclesOf({ user, lacksToCall, lacksForCode }: Flag): Obstacle[] {
  const name = nameOfUser(user);
  if (user.blocked)
    return [
      { text: t('flag.blocked', { name }), fixLabel: t('unblock'), fix: () => setBlocked(name, [user.id], false) },
    ];
  const lacking = (message: 'flag.toCall' | 'flag.forCode', operations: string[]): Obstacle[] => {
    const text = t(message, { name, operations: operations.join(', ') });
    const fix = (): unknown => setOperations({ kind: 'user', id: user.id, name }, operations, true);
    return operations.length === 0 ? [] : [{ text, fixLabel: t('giveRights', { count: operations.length }), fix }];
  };
  return [...lacking('flag.toCall', lacksToCall), ...lacking('flag.forCode', lacksForCode)];
}

export function describeFlag(flag: Flag): string {
  return obstaclesOf(flag)
    .map(({ text }) => text)
    .join(' ');
}

/** What keeps an employee from using their commands, each with its fix. */
export function FlagNotice({ flag }: { flag: Flag | undefined }): ReactNode {
  const mayFix = useRight('managePeople');
  if (!flag) return null;
  return obstaclesOf(flag).map(({ text, fixLabel, fix }) => (
    <Stack key={text} direction="row" sx={{ gap: 0.75, alignItems: 'center', minHeight: 26 }}>
      <Box component={TriangleAlert} size={14} sx={{ flex: 'none', color: 'warning.main' }} />
      <Typography variant="caption" sx={{ overflowWrap: 'anywhere' }}>
        {text} {!mayFix && t('flag.ask')}
      </Typography>
      {mayFix && (
        <Button size="small" title={text} onClick={fix} sx={{ flex: 'none' }}>
          {fixLabel}
        </Button>
      )}
    </Stack>
  ));
}
