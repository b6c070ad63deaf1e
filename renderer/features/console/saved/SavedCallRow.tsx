import { Box, ListItem, ListItemButton, Typography } from '@mui/material';
import { Circle, CircleCheck, CircleDashed, CircleX, FlaskConical, Trash2 } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { SourcePlace } from '../../../../shared/call/outcome.ts';
import {
  type CallFile,
  type CallFolder,
  readAttachments,
  readRowsSource,
  removeCall,
} from '../../../../shared/savedCalls/folder.ts';
import { writeExact } from '../../../../shared/util/exactJson.ts';
import { common } from '../../../platform/common.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { invalidate } from '../../../platform/queryClient.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { openInConsole } from '../openInConsole.ts';
import { PlaceLink } from '../PlaceLink.tsx';
import { t } from './messages.ts';
import { savedCallsQuery, userIdOfLogin } from './queries.ts';
import { testSavedCalls } from './testRun.ts';

const STATES = {
  passed: { Icon: CircleCheck, color: 'success.main' },
  failed: { Icon: CircleX, color: 'error.main' },
  old: { Icon: CircleDashed, color: 'warning.main' },
  notRun: { Icon: Circle, color: 'text.disabled' },
};

async function open(folder: CallFolder, file: CallFile): Promise<void> {
  if ('problem' in file) return;
  const { unit, command, params, as } = file.call;
  const files = await readAttachments(folder, file.path, file.call);
  const rowsSource = await readRowsSource(folder, file.path, file.call);
  await openInConsole({
    unit,
    command,
    params: writeExact(params),
    files,
    rowsSource,
    asUserId: await userIdOfLogin(as),
  });
}

async function remove(folder: CallFolder, file: CallFile): Promise<void> {
  if (!(await confirm({ title: t('deleteTitle', { path: file.path }), confirmLabel: common('delete'), danger: true })))
    return;
  await removeCall(folder, file);
  await invalidate(savedCallsQuery);
}

type Props = { folder: CallFolder; file: CallFile; failures?: string[]; places?: SourcePlace[]; isOld?: boolean };

export const SavedCallRow = memo(function SavedCallRow({ folder, file, isOld, ...result }: Props): ReactNode {
  const { path } = file;
  const saved = 'call' in file ? file.call : undefined;
  const failures = 'problem' in file ? [file.problem] : isOld ? undefined : result.failures;
  const state = failures ? (failures.length > 0 ? 'failed' : 'passed') : isOld ? 'old' : 'notRun';
  const { Icon, color } = STATES[state];
  return (
    <ListItem disablePadding divider sx={{ flexWrap: 'wrap', pr: 0.75 }}>
      <ListItemButton
        disabled={!saved}
        onClick={() => open(folder, file).catch(notifyError)}
        sx={{ gap: 1, px: 1.5, flex: 1, minWidth: 0 }}
      >
        <Box role="img" aria-label={t(state)} sx={{ display: 'flex', color }}>
          <Icon />
        </Box>
        <Box sx={{ minWidth: 0 }}>
          <Typography sx={{ overflowWrap: 'anywhere' }}>{saved?.name ?? path}</Typography>
          <Typography variant="caption" component="p" noWrap title={path} sx={{ color: 'text.secondary' }}>
            {[saved?.command, saved?.as, saved?.unit].filter(Boolean).join(' · ')}
          </Typography>
        </Box>
      </ListItemButton>
      <IconAction icon={FlaskConical} label={t('rehearseOne')} onClick={() => testSavedCalls(true, path)} />
      <IconAction icon={Trash2} label={common('delete')} onClick={() => remove(folder, file).catch(notifyError)} />
      {failures?.map((failure) => (
        <Typography
          key={failure}
          variant="caption"
          sx={{ width: 1, pl: 4.5, pb: 0.5, color: 'error.main', overflowWrap: 'anywhere' }}
        >
          {failure}
        </Typography>
      ))}
      {!isOld &&
        result.places?.map((place) => (
          <Typography key={`${place.file}:${place.line}`} variant="caption" sx={{ width: 1, pl: 4.5 }}>
            <PlaceLink {...place} />
          </Typography>
        ))}
    </ListItem>
  );
});
