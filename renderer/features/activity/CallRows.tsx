import { Box, Button, ButtonBase, Checkbox, Chip, Stack, TableBody, TableCell, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { groupBy } from 'es-toolkit';
import { CornerLeftDown, MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { reasonInWords } from '../../../shared/words/reasons.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { entityOf, formatMoment } from '../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { commandOf, isReverted, isUndoable, stateOf, UndoneMark, whoOf } from '../undo/CallMarks.tsx';
import { describeLine } from '../undo/describe.ts';
import { askToUndo } from '../undo/state.ts';
import { showCalls, useActivity } from './filters.ts';
import { t } from './messages.ts';
import { conversationQuery } from './queries.ts';

export type Selection = {
  chosenId?: number;
  ticked: readonly number[];
  onChoose(entry: JournalEntry): void;
  onTick(id: number): void;
};

/** Each conversation's calls together, at the place of its latest. Any other call stands alone. */
export function byConversation(entries: readonly JournalEntry[]): JournalEntry[][] {
  return Object.values(
    groupBy(entries, ({ id, conversation }) => (conversation ? `in ${conversation}` : `call ${id}`)),
  );
}

/** How a call stands now. For one that was held, that is what became of its request. */
export function Standing({ entry }: { entry: JournalEntry }): ReactNode {
  const { verdict, request } = entry;
  return verdict === 'waiting' && request ? (
    <Chip component="span" label={stateOf(request)} title={stateOf(request)} />
  ) : (
    <VerdictMark verdict={verdict} />
  );
}

/** Why a call did not go through, in the person's language or else in its command's own words. */
function refusalOf({ verdict, reason }: JournalEntry): string | undefined {
  return verdict === 'done' ? undefined : (reasonInWords(verdict, reason, currentLanguage()) ?? reason);
}

function CallRow({ entry, chosenId, ticked, onChoose, onTick }: Selection & { entry: JournalEntry }): ReactNode {
  const { id, unit, written, params } = entry;
  const changes = written && describeLine(entry.line, written);
  const words = changes || refusalOf(entry);
  return (
    <TableRow hover selected={id === chosenId} onClick={() => onChoose(entry)}>
      <TableCell>
        {isUndoable(entry) && (
          <Checkbox
            checked={ticked.includes(id)}
            onClick={(event) => event.stopPropagation()}
            onChange={() => onTick(id)}
            slotProps={{ input: { 'aria-label': t('tickCall', { command: commandOf(entry) }) } }}
          />
        )}
      </TableCell>
      <TableCell>
        <ButtonBase aria-expanded={id === chosenId} sx={{ font: 'inherit', height: 26 }}>
          {formatMoment(entry.at)}
        </ButtonBase>
      </TableCell>
      <TableCell data-wide title={`${whoOf(entry)} · ${t(entry.door)}`}>
        {whoOf(entry)} <small>{t(entry.door)}</small>
      </TableCell>
      <TableCell data-wide title={`${commandOf(entry)} ${unit}`} sx={unit ? mono : undefined}>
        {entry.poolId && (
          <CornerLeftDown size={12} style={{ verticalAlign: 'middle' }} role="img" aria-label={t('poolStep')} />
        )}{' '}
        {commandOf(entry)} <small>{entityOf(unit)}</small>
      </TableCell>
      <TableCell title={words} sx={changes ? undefined : { ...(!words && mono), color: 'text.secondary' }}>
        {/* Beside a call's pane, the column of commands is hidden. */}
        {(!changes || !unit) && chosenId !== undefined && <small>{commandOf(entry) + (words ? ' · ' : ' ')}</small>}
        {words || (params !== '{}' && params.slice(0, 200))}
      </TableCell>
      <TableCell>
        <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
          {isReverted(entry) || entry.partlyUndone ? <UndoneMark entry={entry} isShort /> : <Standing entry={entry} />}
          {entry.rehearsed && entry.verdict !== 'not_rehearsable' && <RehearsedMark />}
          {entry.approver && <small>{t('approvedBy', { login: entry.approver })}</small>}
        </Stack>
      </TableCell>
    </TableRow>
  );
}

function ConversationRow({ entries, columns }: { entries: JournalEntry[]; columns: number }): ReactNode {
  const { conversation, login, client } = entries[0] as JournalEntry;
  const hasUndoable = entries.some(isUndoable);
  // Its writes may lie on other pages.
  const whole = useQuery({ ...conversationQuery(conversation), enabled: !hasUndoable }).data;
  const topic = entries.find((entry) => entry.topic)?.topic ?? whole?.topic;
  const isAlone = useActivity(({ choices }) => choices.conversation === conversation);
  return (
    <TableRow>
      <TableCell component="th" scope="rowgroup" colSpan={columns} sx={{ py: 0, bgcolor: 'background.chrome' }}>
        <Stack direction="row" sx={{ alignItems: 'center', gap: 1, height: 32, '& > button': { flex: 'none' } }}>
          <MessagesSquare size={14} />
          <Box sx={{ flex: 1, overflow: 'hidden', textOverflow: 'ellipsis', color: 'text.primary' }}>
            {[t('conversationOf', { login }), topic, client].filter(Boolean).join(' · ')}
          </Box>
          {!isAlone && <Button onClick={() => showCalls({ conversation })}>{t('showWhole')}</Button>}
          {(hasUndoable || Boolean(whole?.undoable)) && (
            <Button onClick={() => askToUndo({ conversation })}>{t('undoConversation')}</Button>
          )}
        </Stack>
      </TableCell>
    </TableRow>
  );
}

type Props = Selection & { entries: JournalEntry[]; columns: number };

export function CallRows({ entries, columns, ...selection }: Props): ReactNode {
  const isConversation = Boolean(entries[0]?.conversation);
  return (
    <TableBody data-conversation={isConversation || undefined}>
      {isConversation && <ConversationRow entries={entries} columns={columns} />}
      {entries.map((entry) => (
        <CallRow key={entry.id} entry={entry} {...selection} />
      ))}
    </TableBody>
  );
}
