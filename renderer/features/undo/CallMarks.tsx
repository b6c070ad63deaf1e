import { Button, Chip } from '@mui/material';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type JournalEntry, POOL, UNDO, type UndoState } from '../../../shared/api/activity.ts';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import { SQL_EXECUTE, SQL_SELECT } from '../../../shared/api/queries.ts';
import { t } from './messages.ts';
import { askToUndo } from './state.ts';

export function whoOf({ callerId, callerLogin, userId, login }: JournalEntry): string {
  return callerId === userId ? login : t('callerAs', { caller: callerLogin, login });
}

/** An undo, a pool and SQL have no command of the registry, and go by what they are. */
export function commandOf({ unit, command, undoes }: Pick<JournalEntry, 'unit' | 'command' | 'undoes'>): string {
  if (unit !== '') return command;
  if (command === UNDO) return undoes ? t('undoOf', { count: undoes.length }) : t('anUndo');
  if (command === SQL_SELECT) return t('sqlSelect');
  if (command === SQL_EXECUTE) return t('sqlExecute');
  return command === POOL ? t('aPool') : command;
}

export function stateOf({ state, decidedBy = '' }: Pick<HeldRequest, 'state' | 'decidedBy'>): string {
  return t(`request_${state}`, { login: decidedBy });
}

export function isUndoable({ isKept, undoneBy, verdict }: JournalEntry): boolean {
  return isKept && undoneBy === undefined && verdict !== 'running';
}

export function isReverted({ undoneBy, isTakenBack }: UndoState): boolean {
  return undoneBy !== undefined || isTakenBack;
}

export function UndoneMark({ entry, isShort }: { entry: UndoState; isShort?: boolean }): ReactNode {
  if (!isReverted(entry))
    return (
      entry.partlyUndone && (
        <Chip
          component="span"
          color="warning"
          variant="outlined"
          icon={<Undo2 size={12} />}
          label={t(isShort ? 'stayedOf' : 'partlyUndone', entry.partlyUndone)}
          title={t('partlyUndone', entry.partlyUndone)}
        />
      )
    );
  const label = entry.isTakenBack ? t('takenBack') : t('undoneBy', { login: entry.undoneByLogin ?? '' });
  return <Chip component="span" icon={<Undo2 size={12} />} label={label} />;
}

export function UndoButton({ call, isRest }: { call: number; isRest?: boolean }): ReactNode {
  return (
    <Button variant="outlined" startIcon={<Undo2 />} onClick={() => askToUndo([call])}>
      {t(isRest ? 'undoRestAsks' : 'undoAsks')}
    </Button>
  );
}
