import { styled } from '@mui/material';
import { clamp } from 'es-toolkit';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { stepOfKey, useRowsInView } from './useRowsInView.ts';

const Scroller = styled('div')(({ theme: { vars } }) => ({
  flex: 1,
  minHeight: 0,
  overflowY: 'auto',
  outline: 'none',
  '& [role="option"]': {
    position: 'absolute',
    insetInline: 0,
    display: 'flex',
    alignItems: 'center',
    gap: 8,
    padding: '0 12px',
    whiteSpace: 'nowrap',
    cursor: 'default',
    '&:hover': { backgroundColor: vars.palette.action.hover },
  },
  '& [data-active="true"]': { '&, &:hover': { backgroundColor: vars.palette.action.selected } },
  '&:focus-visible [data-active="true"]': { outline: `1px solid ${vars.palette.primary.main}`, outlineOffset: -1 },
}));

/** Text in a row that gives way to its neighbours. */
export const Clipped = styled('span')({ minWidth: 0, overflow: 'hidden', textOverflow: 'ellipsis' });

type Props<Item> = {
  label: string;
  items: readonly Item[];
  /** The index of the row that the keys move; -1 for none. Without it, the list keeps its own. */
  active?: number;
  onActivate?(item: Item, index: number): void;
  /** With these two, Space ticks the active row. */
  isChecked?(item: Item): boolean;
  onToggle?(item: Item): void;
  rowHeight?: number;
  children(item: Item): ReactNode;
};

/** A list box that draws only the rows in view. */
export function VirtualList<Item>(props: Props<Item>): ReactNode {
  const [ownActive, setOwnActive] = useState(-1);
  const { label, items, active = ownActive, onActivate, isChecked, onToggle, rowHeight = 28, children } = props;
  const id = useId();
  const { scroller, rows, height } = useRowsInView(items.length, rowHeight, active);

  const activate = (item: Item, index: number): void => {
    setOwnActive(index);
    onActivate?.(item, index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = stepOfKey(event.key, items.length);
    const index = clamp(active + (step ?? 0), 0, items.length - 1);
    const item = items[index];
    if (item === undefined || (step === undefined && event.key !== ' ')) return;
    event.preventDefault();
    activate(item, index);
    if (step === undefined && index === active) onToggle?.(item);
  };
  return (
    <Scroller
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable={isChecked && true}
      aria-activedescendant={rows.some(({ index }) => index === active) ? `${id}${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ position: 'relative', height }}>
        {rows.map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and the keys
            <div
              key={index}
              id={`${id}${index}`}
              role="option"
              aria-selected={isChecked ? isChecked(item) : index === active}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              data-active={index === active}
              style={{ top: start, height: rowHeight }}
              onClick={() => activate(item, index)}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </Scroller>
  );
}
