import { Button, Chip } from '@mui/material';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type JournalEntry, POOL, UNDO } from '../../../shared/api/activity.ts';
import { t } from './messages.ts';
import { askToUndo } from './state.ts';

export function whoOf({ callerId, callerLogin, userId, login }: JournalEntry): string {
  return callerId === userId ? login : t('callerAs', { caller: callerLogin, login });
}

/** An undo and a pool have no command of the registry, and go by what they are. */
export function commandOf({ unit, command, undoes }: JournalEntry): string {
  if (unit === '' && command === UNDO) return undoes ? t('undoOf', { count: undoes.length }) : t('anUndo');
  return unit === '' && command === POOL ? t('aPool') : command;
}

export function isUndoable({ isKept, undoneBy, verdict }: JournalEntry): boolean {
  return isKept && undoneBy === undefined && verdict !== 'running';
}

export function isReverted({ undoneBy, isTakenBack }: JournalEntry): boolean {
  return undoneBy !== undefined || isTakenBack;
}

export function UndoneMark({ entry }: { entry: JournalEntry }): ReactNode {
  if (!isReverted(entry)) return null;
  const label = entry.isTakenBack ? t('takenBack') : t('undoneBy', { login: entry.undoneByLogin ?? '' });
  return <Chip component="span" icon={<Undo2 size={12} />} label={label} />;
}

export function UndoButton({ call }: { call: number }): ReactNode {
  return (
    <Button variant="outlined" startIcon={<Undo2 />} onClick={() => askToUndo([call])}>
      {t('undoAsks')}
    </Button>
  );
}
