import { Box, Dialog, InputBase, styled, Typography } from '@mui/material';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import { common } from '../platform/common.ts';
import { runOrNotify } from '../platform/notify.tsx';
import { type Choice, finderOf } from './choices.ts';
import { Kbd, shortcutLabel } from './Kbd.tsx';

const SHOWN = 40;
/** What a search finds later comes after these, so that the marked choice does not move. */
const BEFORE_LATE = 6;

const Option = styled('div')(({ theme }) => ({
  display: 'flex',
  alignItems: 'center',
  gap: 8,
  height: 30,
  paddingInline: 10,
  borderRadius: 5,
  whiteSpace: 'nowrap',
  cursor: 'pointer',
  '&:hover': { backgroundColor: theme.vars.palette.action.hover },
  '&[aria-selected="true"]': { backgroundColor: theme.vars.palette.action.selected },
  '& > span': { overflow: 'hidden', textOverflow: 'ellipsis' },
  '& > .place': { flex: 1, fontSize: 12 },
  '& > .place, & > svg': { color: theme.vars.palette.text.secondary },
}));

/** A search that the caller makes for the typed text, besides the one through `choices`. */
type LateSearch = { text: string; onChange(text: string): void; found?: readonly Choice[]; status?: string };

type Props = { label: string; choices: readonly Choice[]; search?: LateSearch; onClose(): void };

/** A search box over a long list, where Enter runs the marked choice. */
export function QuickPick({ label, choices, search, onClose }: Props): ReactNode {
  const listId = useId();
  const [ownQuery, setOwnQuery] = useState('');
  const { text: query = ownQuery, onChange: setQuery = setOwnQuery, found: late, status } = search ?? {};
  // By key, since the choices may change under the mark.
  const [markedKey, setMarkedKey] = useState<string>();
  const find = useMemo(() => finderOf(choices), [choices]);
  const found = useMemo(() => find(query, SHOWN).toSpliced(BEFORE_LATE, 0, ...(late ?? [])), [find, query, late]);
  const index = Math.max(
    0,
    found.findIndex(({ key }) => key === markedKey),
  );
  const markedId = found[index] && `${listId}${found[index].key}`;
  useEffect(() => {
    if (markedId) document.getElementById(markedId)?.scrollIntoView({ block: 'nearest' });
  }, [markedId]);

  const choose = (choice: Choice): void => {
    onClose();
    // After the dialog has given the focus back, so that the choice can take it.
    setTimeout(() => runOrNotify(choice.run));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && found[index]) choose(found[index]);
    else if (event.key === 'ArrowDown') setMarkedKey(found[(index + 1) % found.length]?.key);
    else if (event.key === 'ArrowUp') setMarkedKey(found.at(index - 1)?.key);
    else return;
    event.preventDefault();
  };

  return (
    <Dialog
      open
      fullWidth
      onClose={onClose}
      transitionDuration={0}
      slotProps={{ paper: { 'aria-label': label, sx: { alignSelf: 'flex-start', mt: 7 } } }}
    >
      <InputBase
        autoFocus
        value={query}
        placeholder={label}
        onChange={({ target }) => {
          setQuery(target.value);
          setMarkedKey(undefined);
        }}
        onKeyDown={onKeyDown}
        startAdornment={<Search />}
        inputProps={{
          role: 'combobox',
          spellCheck: false,
          'aria-label': label,
          'aria-expanded': found.length > 0,
          'aria-controls': listId,
          'aria-activedescendant': markedId,
        }}
        sx={{ px: 1.75, py: 1, gap: 1, fontSize: 14, borderBottom: 1, borderColor: 'divider' }}
      />
      <Box
        id={listId}
        role="listbox"
        aria-label={common('results')}
        hidden={found.length === 0}
        sx={{ maxHeight: 368, p: 0.5, overflow: 'auto' }}
      >
        {found.map((choice, at) => (
          <Option
            // biome-ignore lint/suspicious/noArrayIndexKey: each letter brings other choices, and refilling a row is cheaper than making one
            key={at}
            id={`${listId}${choice.key}`}
            role="option"
            title={choice.details?.slice(0, 300)}
            aria-selected={at === index}
            onClick={() => choose(choice)}
          >
            {choice.icon ? <choice.icon size={14} /> : <span style={{ width: 14 }} />}
            <span>{choice.label}</span>
            <span className="place">{choice.place}</span>
            {choice.shortcut && <Kbd>{shortcutLabel(choice.shortcut)}</Kbd>}
          </Option>
        ))}
      </Box>
      {(found.length === 0 || status) && (
        <Typography role="status" sx={{ p: 2, color: 'text.secondary' }}>
          {status ?? common('noChoices')}
        </Typography>
      )}
    </Dialog>
  );
}
