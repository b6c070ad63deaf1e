import { styled } from '@mui/material';
import { type HTMLAttributes, type KeyboardEvent, type ReactNode, useId, useRef } from 'react';
import { type Mark, MarkIcon, markStyles } from '../../../model/draft/MarkIcon.tsx';
import { useRowsInView } from '../../../ui/useRowsInView.ts';
import { useMarks } from './useMarks.ts';
import { dropStyles, useRowDrag } from './useRowDrag.ts';
import type { RowList } from './useRowList.tsx';

const ROW_HEIGHT = 26;
export const INDENT = 14;
export const MUTED = 'var(--mui-palette-text-secondary)';

const Scroller = styled('div')(({ theme }) => ({
  flex: 1,
  minHeight: 0,
  padding: 4,
  overflow: 'hidden auto',
  userSelect: 'none',
  '&:focus-visible': { outline: 0 },
  '&:focus-visible [data-active="true"]': {
    outline: `1px solid ${theme.vars.palette.primary.main}`,
    outlineOffset: -1,
  },
  ...markStyles,
}));

const Row = styled('div')(({ theme }) => ({
  position: 'absolute',
  insetInline: 0,
  height: ROW_HEIGHT,
  display: 'flex',
  alignItems: 'center',
  gap: 5,
  paddingInline: 6,
  borderRadius: 5,
  cursor: 'pointer',
  '&:hover': { backgroundColor: theme.vars.palette.action.hover },
  '&[aria-selected="true"]': { backgroundColor: theme.vars.palette.action.selected },
  '& > .name': { flex: 1, overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  '& > [data-denied="true"]': { color: theme.vars.palette.text.disabled },
  ...dropStyles,
}));

export type RowContent = HTMLAttributes<HTMLDivElement> & {
  name: string;
  lead?: ReactNode;
  problem?: string;
  /** Why the employee whose view is shown cannot use it. */
  denial?: string;
};

type RowProps = { list: RowList; rowId: number; mark: Mark | undefined } & RowContent;

function ListRow({ list, rowId, mark, name, lead, problem, denial, ...rest }: RowProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  return (
    <Row
      ref={element}
      aria-selected={list.isSelected(rowId)}
      data-active={rowId === list.activeId}
      data-drop={useRowDrag(list, rowId, element)}
      onClick={(event) => list.press(rowId, event)}
      onContextMenu={(event) => list.openMenu(event, rowId)}
      {...rest}
    >
      {lead}
      <span className="name" data-mark={mark} data-denied={denial !== undefined} title={name}>
        {name}
      </span>
      {denial && <MarkIcon mark="denied" label={denial} />}
      {problem && <MarkIcon mark="problem" label={problem} />}
      {mark && <MarkIcon mark={mark} />}
    </Row>
  );
}

type Props = {
  list: RowList;
  kind: 'tree' | 'listbox';
  label: string;
  contentOf(id: number, index: number): RowContent;
  /** Comes before the list's own keys, and takes a key by preventing its default. */
  onKeyDown?(event: KeyboardEvent): void;
};

/** Registry rows as a list or a flattened tree, with their marks and dragging. The focus stays on the list itself. */
export function RowListView({ list, kind, label, contentOf, onKeyDown }: Props): ReactNode {
  const { ids, activeId, table } = list;
  const prefix = useId();
  const markOf = useMarks();
  const activeIndex = activeId === null ? -1 : ids.indexOf(activeId);
  const { scroller, rows, height } = useRowsInView(ids.length, ROW_HEIGHT, activeIndex);
  return (
    <>
      <Scroller
        ref={scroller}
        role={kind}
        tabIndex={0}
        aria-label={label}
        aria-multiselectable
        aria-activedescendant={activeIndex < 0 ? undefined : `${prefix}${activeId}`}
        onContextMenu={list.openMenu}
        onKeyDown={(event) => {
          onKeyDown?.(event);
          if (!event.defaultPrevented) list.onKeyDown(event);
        }}
      >
        <div style={{ position: 'relative', height }}>
          {rows.map(({ index, start }) => {
            const id = ids[index] as number;
            const { style, ...content } = contentOf(id, index);
            return (
              <ListRow
                key={id}
                id={`${prefix}${id}`}
                role={kind === 'tree' ? 'treeitem' : 'option'}
                list={list}
                rowId={id}
                mark={markOf(table, id)}
                style={{ ...style, top: start }}
                {...content}
              />
            );
          })}
        </div>
      </Scroller>
      {list.overlays}
    </>
  );
}
