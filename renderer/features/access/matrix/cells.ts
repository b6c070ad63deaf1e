import type { Access } from '../../../../shared/access/access.ts';
import { type Flag, flagOf, type Needs } from '../../../../shared/access/accessFlags.ts';
import type { GrantedId } from '../../../../shared/access/grants.ts';
import type { MatrixRow } from '../commandRows.ts';
import { describeReasons, setGrants } from '../grants.ts';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { setAskFirst } from '../queries.ts';

export type Cell = {
  /** Whether the holder's own rows cover the row's commands. */
  own: boolean | 'mixed';
  /** How many of them the holder has in any way. */
  held: number;
  hasEverything: boolean;
  isUnsaved: boolean;
  flag: Flag | undefined;
  why: string;
  /** Absent where a click would change nothing. */
  toggle?: () => void;
};

export type CellSource = {
  access: Access;
  saved: Access;
  needs: Needs;
  askFirst: ReadonlySet<GrantedId>;
  isReadOnly: boolean;
};

/** The "ask first" mark of a row's saved commands. A command that is only in the draft has no id to mark yet. */
export function askFirstOf({ askFirst, isReadOnly }: CellSource, row: MatrixRow): Pick<Cell, 'own' | 'toggle'> {
  const ids = row.commandIds.filter((id): id is number => typeof id === 'number' && id > 0);
  const marked = ids.filter((id) => askFirst.has(id)).length;
  return {
    own: marked > 0 && (marked === ids.length || 'mixed'),
    toggle: isReadOnly || ids.length === 0 ? undefined : () => setAskFirst(ids, marked < ids.length),
  };
}

export function cellOf({ access, saved, needs, isReadOnly }: CellSource, row: MatrixRow, holder: NamedHolder): Cell {
  const total = row.commandIds.length;
  const hasEverything = access.hasEveryCommand(holder);
  const [ownNow, ownSaved] = [access.ownCommands(holder), saved.ownCommands(holder)];
  const sources = access.sourcesOf(holder).map((source) => access.ownCommands(source));
  let [own, held, isUnsaved] = [0, 0, false];
  for (const id of row.commandIds) {
    const isOwn = ownNow.has(id);
    if (isOwn) own++;
    if (hasEverything || sources.some((commands) => commands.has(id))) held++;
    isUnsaved ||= isOwn !== ownSaved.has(id);
  }
  const isCommand = row.kind === 'command';
  const why = isCommand
    ? describeReasons(access.people, access.reasons(holder, row.id))
    : t('heldOf', { held, own, count: total });
  // Whoever has every command gains nothing by a row, but one left from earlier can be taken away.
  const canToggle = !isReadOnly && (own > 0 || !hasEverything);
  return {
    own: own > 0 && (own === total || 'mixed'),
    held,
    hasEverything,
    isUnsaved,
    flag: isCommand && held > 0 && holder.user ? flagOf(access, needs, holder.user, row.id) : undefined,
    why,
    toggle: canToggle ? () => setGrants(holder, row.commandIds, own < total && !hasEverything) : undefined,
  };
}
