import { ArrowDown, ArrowUp, ClipboardPaste, Copy, CopyPlus, FolderInput, Trash2, Undo2 } from 'lucide-react';
import {
  type AnyRow,
  changeKey,
  changeOf,
  findRow,
  parentOf,
  type RowChange,
  rowKey,
  rowOf,
} from '../../../../shared/registry/changeSet.ts';
import { TABLES } from '../../../../shared/registry/tables.ts';
import type { Action } from '../../../model/actions.ts';
import { discardChanges, editRows } from '../../../model/draft/draft.ts';
import { useDraft } from '../../../model/draft/draftState.ts';
import { t } from '../../../model/draft/messages.ts';
import { readOnlyReason } from '../../../model/draft/readOnly.ts';
import { currentRegistry, savedRegistry, shownRegistry } from '../../../model/draft/registry.ts';
import {
  type Clip,
  canHold,
  clipOf,
  type OrderedTable,
  type Place,
  pasteClip,
  placeAfter,
  placeOneStep,
  placeRows,
  topmost,
} from '../../../model/draft/rowEdits.ts';
import { currentSession } from '../../../model/session.ts';
import { common } from '../../../platform/common.ts';
import { notify } from '../../../platform/notify.tsx';

let clipboard: Clip | undefined;

/** Those of the rows that the draft does not delete. */
export function liveRows(table: OrderedTable, ids: Iterable<number>): AnyRow[] {
  const registry = currentRegistry();
  return [...ids].flatMap((id) => findRow(registry, table, id) ?? []);
}

export function moveRows(table: OrderedTable, rows: readonly AnyRow[], place: Place): void {
  const registry = shownRegistry();
  editRows(t('stepMove'), placeRows(registry, table, topmost(registry, table, rows), place, savedRegistry()));
}

export type ActionScope = {
  table: OrderedTable;
  /** The selected rows, in the list's order. */
  chosen: readonly AnyRow[];
  /** Whose rows the list shows, for a paste with nothing selected. */
  parentId: number;
  select(ids: number[]): void;
  askWhereTo(rows: AnyRow[]): void;
};

/** Inside the selected row where that can hold the clip, and otherwise after it. */
function placeForPaste(clip: Clip, { table, chosen, parentId }: ActionScope): Place | undefined {
  const last = chosen.at(-1);
  const goesInside = last && TABLES[clip.table].parent.table === table && (clip.table !== table || last.folder);
  if (!goesInside && clip.table !== table) return undefined;
  const beside = last ? placeAfter(shownRegistry(), table, last) : { parentId };
  const place = goesInside ? { parentId: last.id } : beside;
  return canHold(currentRegistry(), place.parentId, clip.table, []) ? place : undefined;
}

/** What can be done with the selected rows of any of the three lists, from its menu or by a key. */
export function rowActions(scope: ActionScope): Action[] {
  const { table, chosen } = scope;
  const registry = shownRegistry();
  const ids = chosen.map(({ id }) => id);
  const live = liveRows(table, ids);
  const last = live.at(-1);
  const changed = new Set(useDraft.getState().rows.map(changeKey));
  const paste = (label: string, clip: Clip, place: Place): void => {
    const changes: RowChange[] = pasteClip(registry, clip, place);
    editRows(label, changes);
    const tops = changes.filter(
      (one) => one.table === table && !one.before && parentOf(table, rowOf(one)) === place.parentId,
    );
    if (tops.length > 0) scope.select(tops.map((change) => rowOf(change).id));
  };
  const step = (direction: -1 | 1): Pick<Action, 'disabled' | 'run'> => {
    const place = placeOneStep(registry, table, live, direction);
    return { disabled: !place, run: () => place && moveRows(table, live, place) };
  };
  const copy: Action = {
    id: 'copy',
    label: common('copy'),
    icon: Copy,
    shortcut: '$mod+KeyC',
    disabled: !last,
    run() {
      clipboard = clipOf(currentRegistry(), table, live);
      notify(t('copied', { count: clipboard.rows.length }));
    },
  };
  const pastePlace = clipboard && placeForPaste(clipboard, scope);
  const actions: Action[] = [
    {
      id: 'duplicate',
      label: t('duplicate'),
      icon: CopyPlus,
      shortcut: '$mod+KeyD',
      disabled: !last,
      run: () =>
        last && paste(t('duplicate'), clipOf(currentRegistry(), table, live), placeAfter(registry, table, last)),
    },
    copy,
    {
      id: 'paste',
      label: t('paste'),
      icon: ClipboardPaste,
      shortcut: '$mod+KeyV',
      disabled: !pastePlace,
      run: () => clipboard && pastePlace && paste(t('paste'), clipboard, pastePlace),
    },
    { id: 'up', label: t('moveUp'), icon: ArrowUp, shortcut: 'Alt+ArrowUp', ...step(-1) },
    { id: 'down', label: t('moveDown'), icon: ArrowDown, shortcut: 'Alt+ArrowDown', ...step(1) },
    {
      id: 'moveTo',
      label: t('moveTo'),
      icon: FolderInput,
      shortcut: 'Alt+KeyM',
      disabled: !last,
      run: () => scope.askWhereTo(live),
    },
    {
      id: 'discard',
      label: t(last || chosen.length === 0 ? 'discard' : 'restore'),
      icon: Undo2,
      disabled: live.length === ids.length && !ids.some((id) => changed.has(rowKey(table, id))),
      run: () => discardChanges(table, chosen),
    },
    {
      id: 'delete',
      label: common('delete'),
      icon: Trash2,
      shortcut: 'Delete',
      disabled: !last,
      run: () =>
        editRows(
          common('delete'),
          live.map((row) => changeOf(table, row, null)),
        ),
    },
  ];
  return readOnlyReason(currentSession()) ? actions.map((action) => ({ ...action, disabled: true })) : actions;
}
