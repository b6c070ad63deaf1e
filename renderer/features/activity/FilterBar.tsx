import { Autocomplete, Box, Button, Chip, MenuItem, Select, TextField, ToggleButton } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { uniq } from 'es-toolkit';
import { type ReactNode, useEffect, useState } from 'react';
import { addressOf, isTool } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { findTool } from '../../model/draft/callTarget.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useRight } from '../../model/session.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { t as callText } from '../../ui/calls/messages.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { choose, clearChoices, type Filters, isNarrowed, PERIODS, type Period, VERDICTS } from './filters.ts';
import { t } from './messages.ts';
import { callsQuery } from './queries.ts';

const TYPING_PAUSE_MS = 300;
const NAME_WIDTH = 140;

type PickProps<Value> = {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  onChange: (value: Value) => void;
};

function OneOf<Value>({ label, value, options, onChange }: PickProps<Value>): ReactNode {
  return (
    <Select
      value={Math.max(
        0,
        options.findIndex(([option]) => option === value),
      )}
      onChange={(event) => onChange(options[Number(event.target.value)]?.[0] as Value)}
      inputProps={{ 'aria-label': label }}
    >
      {options.map(([, text], index) => (
        <MenuItem key={text} value={index}>
          {text}
        </MenuItem>
      ))}
    </Select>
  );
}

type NameProps = { label: string; value?: string; names: string[]; width: number; onChange: (name?: string) => void };

function NameOf({ label, value, names, width, onChange }: NameProps): ReactNode {
  return (
    <Autocomplete
      autoHighlight
      value={value ?? null}
      options={uniq([...names, ...(value ? [value] : [])]).toSorted()}
      onChange={(_event, name) => onChange(name ?? undefined)}
      renderInput={({ slotProps, ...rest }) => (
        <TextField
          {...rest}
          placeholder={label}
          slotProps={{ ...slotProps, htmlInput: { ...slotProps.htmlInput, 'aria-label': label } }}
        />
      )}
      slotProps={{ popper: { placement: 'bottom-start', style: { minWidth: width } } }}
      sx={{ width }}
    />
  );
}

function TextFilter({ text = '' }: { text?: string }): ReactNode {
  const [typed, setTyped] = useState(text);
  useEffect(() => setTyped(text), [text]);
  useEffect(() => {
    const timer = setTimeout(() => typed !== text && choose({ text: typed }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, text]);
  return (
    <SearchField
      label={t('searchText')}
      value={typed}
      onChange={(next) => setTyped(next.slice(0, 200))}
      sx={{ flex: '1 1 150px' }}
    />
  );
}

export function FilterBar({ choices }: { choices: Filters }): ReactNode {
  const seesAll = useRight('saveRegistry');
  const users = useQuery({ ...peopleQuery, enabled: seesAll }).data?.users ?? [];
  const registry = useQuery({ ...registryQuery, enabled: useRight('viewRegistry') }).data;
  // The journal also has names that the registry lacks, and not everyone may read the registry.
  const seen = useQuery(callsQuery(choices)).data ?? [];
  const tool = registry && choices.unit !== undefined ? findTool(registry, choices.unit) : undefined;
  const units = registry?.nodes.filter(isTool).map(({ unit }) => addressOf(unit)) ?? [];
  const commands = (registry && tool ? childrenOf(registry, 'commands', tool.id) : registry?.commands) ?? [];
  return (
    <Box role="search" sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.75, px: 2, pt: 1.25 }}>
      <OneOf
        label={t('period')}
        value={choices.period}
        options={(Object.keys(PERIODS) as Period[]).map((period) => [period, t(period)])}
        onChange={(period) => choose({ period, stretch: undefined })}
      />
      {seesAll && (
        <NameOf
          label={t('employee')}
          width={NAME_WIDTH}
          value={users.find(({ id }) => id === choices.userId)?.login}
          names={users.map(({ login }) => login)}
          onChange={(login) => choose({ userId: users.find((user) => user.login === login)?.id })}
        />
      )}
      <NameOf
        label={t('tool')}
        width={choices.unit ? 250 : NAME_WIDTH}
        value={choices.unit}
        names={[...units, ...seen.flatMap(({ unit }) => unit || [])]}
        onChange={(unit) => choose({ unit, command: undefined })}
      />
      <NameOf
        label={t('command')}
        width={choices.command ? 170 : NAME_WIDTH}
        value={choices.command}
        names={[...commands.map(({ name }) => name), ...seen.map(({ command }) => command)]}
        onChange={(command) => choose({ command })}
      />
      <OneOf<Filters['outcome']>
        label={t('outcome')}
        value={choices.outcome}
        options={[
          [undefined, t('anyOutcome')],
          ['notDone', t('notDone')],
          ...VERDICTS.map((verdict) => [verdict, callText(verdict)] as const),
        ]}
        onChange={(outcome) => choose({ outcome })}
      />
      <OneOf
        label={t('door')}
        value={choices.door}
        options={[
          [undefined, t('anyDoor')],
          ...(['mcp', 'window', 'cli'] as const).map((door) => [door, t(door)] as const),
        ]}
        onChange={(door) => choose({ door })}
      />
      <OneOf
        label={t('kind')}
        value={choices.rehearsed}
        options={[
          [undefined, t('anyKind')],
          [false, t('realOnly')],
          [true, t('rehearsalsOnly')],
        ]}
        onChange={(rehearsed) => choose({ rehearsed })}
      />
      <ToggleButton
        value="hasWritten"
        selected={choices.hasWritten === true}
        onChange={() => choose({ hasWritten: choices.hasWritten ? undefined : true })}
      >
        {t('changedOnly')}
      </ToggleButton>
      <TextFilter text={choices.text} />
      {choices.conversation && (
        <Chip color="primary" label={t('conversation')} onDelete={() => choose({ conversation: undefined })} />
      )}
      {choices.stretch && (
        <Chip
          color="primary"
          label={`${formatMoment(choices.stretch.since)} – ${formatMoment(choices.stretch.until)}`}
          onDelete={() => choose({ stretch: undefined })}
        />
      )}
      {isNarrowed(choices) && <Button onClick={clearChoices}>{t('clearFilters')}</Button>}
    </Box>
  );
}
