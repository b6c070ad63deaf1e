import { Box, Stack, Typography } from '@mui/material';
import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { indentJson } from '../../../shared/util/exactJson.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { formatAs, formatMs } from '../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { CallActions } from './CallActions.tsx';
import { t } from './messages.ts';

export function whoOf({ callerId, callerLogin, userId, login }: JournalEntry): string {
  return callerId === userId ? login : t('callerAs', { caller: callerLogin, login });
}

export function doorOf({ door, client }: JournalEntry): string {
  return door === 'mcp' && client ? `${t(door)} · ${client}` : t(door);
}

export function CallDetails({ entry, onClose }: { entry: JournalEntry; onClose: () => void }): ReactNode {
  const mayAct = useRight('viewRegistry');
  const facts = [
    [t('when'), formatAs(entry.at, { dateStyle: 'medium', timeStyle: 'medium' })],
    [t('employee'), whoOf(entry)],
    [t('door'), t(entry.door)],
    [t('client'), entry.client],
    [t('tool'), entry.unit],
    [t('command'), entry.command],
    [t('took'), formatMs(entry.ms)],
    [t('attachments'), entry.attachments],
  ].filter(([, value]) => value);
  return (
    <Pane title={t('oneCall')} actions={<IconAction icon={X} label={common('close')} onClick={onClose} />}>
      <Stack component="section" aria-label={t('oneCall')} sx={{ p: 1.5, gap: 1.25, overflowWrap: 'anywhere' }}>
        <Stack direction="row" sx={{ gap: 1 }}>
          <VerdictMark verdict={entry.verdict} />
          {entry.rehearsed && <RehearsedMark />}
        </Stack>
        {entry.reason && <Typography>{entry.reason}</Typography>}
        {mayAct && (
          <Stack direction="row" sx={{ flexWrap: 'wrap', alignItems: 'center', gap: 0.75 }}>
            <CallActions entry={entry} />
          </Stack>
        )}
        <Box
          component="dl"
          sx={{
            m: 0,
            display: 'grid',
            gridTemplateColumns: 'max-content 1fr',
            columnGap: 2,
            '& dt': { color: 'text.secondary' },
            '& dd': { m: 0 },
          }}
        >
          {facts.map(([label, value]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </Box>
        <CodeBlock label={t('fields')} text={entry.isCut ? `${entry.params}…` : indentJson(entry.params)} />
      </Stack>
    </Pane>
  );
}
