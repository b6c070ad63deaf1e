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
import { autocompleteTexts } from '../../ui/autocompleteTexts.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { t as callText } from '../../ui/calls/messages.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { clearFilters, type Filters, hasFilters, PERIODS, type Period, setFilters, VERDICTS } from './filters.ts';
import { t } from './messages.ts';
import { callsQuery } from './queries.ts';

const TYPING_PAUSE_MS = 300;
const NAME_WIDTH = 140;

type OptionProps<Value> = {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  onChange: (value: Value) => void;
};

function OptionFilter<Value>({ label, value, options, onChange }: OptionProps<Value>): ReactNode {
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <Select
      value={Math.max(0, chosen)}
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

function NameFilter({ label, value, names, width, onChange }: NameProps): ReactNode {
  return (
    <Autocomplete
      {...autocompleteTexts()}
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
    const timer = setTimeout(() => typed !== text && setFilters({ text: typed }), TYPING_PAUSE_MS);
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

export function FilterBar({ filters }: { filters: Filters }): ReactNode {
  const seesAll = useRight('saveRegistry');
  const users = useQuery({ ...peopleQuery, enabled: seesAll }).data?.users ?? [];
  const registry = useQuery({ ...registryQuery, enabled: useRight('viewRegistry') }).data;
  // The journal also has names that the registry lacks, and not everyone may read the registry.
  const seen = useQuery(callsQuery(filters)).data ?? [];
  const tool = registry && filters.unit !== undefined ? findTool(registry, filters.unit) : undefined;
  const units = registry?.nodes.filter(isTool).map(({ unit }) => addressOf(unit)) ?? [];
  const commands = (registry && tool ? childrenOf(registry, 'commands', tool.id) : registry?.commands) ?? [];
  return (
    <Box role="search" sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.75, px: 2, pt: 1.25 }}>
      <OptionFilter
        label={t('period')}
        value={filters.period}
        options={(Object.keys(PERIODS) as Period[]).map((period) => [period, t(period)])}
        onChange={(period) => setFilters({ period, stretch: undefined })}
      />
      {seesAll && (
        <NameFilter
          label={t('employee')}
          width={NAME_WIDTH}
          value={users.find(({ id }) => id === filters.userId)?.login}
          names={users.map(({ login }) => login)}
          onChange={(login) => setFilters({ userId: users.find((user) => user.login === login)?.id })}
        />
      )}
      <NameFilter
        label={t('tool')}
        width={filters.unit ? 250 : NAME_WIDTH}
        value={filters.unit}
        names={[...units, ...seen.flatMap(({ unit }) => unit || [])]}
        onChange={(unit) => setFilters({ unit, command: undefined })}
      />
      <NameFilter
        label={t('command')}
        width={filters.command ? 170 : NAME_WIDTH}
        value={filters.command}
        names={[...commands.map(({ name }) => name), ...seen.map(({ command }) => command)]}
        onChange={(command) => setFilters({ command })}
      />
      <OptionFilter<Filters['outcome']>
        label={t('outcome')}
        value={filters.outcome}
        options={[
          [undefined, t('anyOutcome')],
          ['notDone', t('notDone')],
          ...VERDICTS.map((verdict) => [verdict, callText(verdict)] as const),
        ]}
        onChange={(outcome) => setFilters({ outcome })}
      />
      <OptionFilter
        label={t('door')}
        value={filters.door}
        options={[
          [undefined, t('anyDoor')],
          ...(['mcp', 'schedule', 'window', 'cli'] as const).map((door) => [door, t(door)] as const),
        ]}
        onChange={(door) => setFilters({ door })}
      />
      <OptionFilter
        label={t('kind')}
        value={filters.rehearsed}
        options={[
          [undefined, t('anyKind')],
          [false, t('realOnly')],
          [true, t('rehearsalsOnly')],
        ]}
        onChange={(rehearsed) => setFilters({ rehearsed })}
      />
      <ToggleButton
        value="hasWritten"
        selected={filters.hasWritten === true}
        onChange={() => setFilters({ hasWritten: filters.hasWritten ? undefined : true })}
      >
        {t('changedOnly')}
      </ToggleButton>
      <TextFilter text={filters.text} />
      {filters.conversation && (
        <Chip color="primary" label={t('conversation')} onDelete={() => setFilters({ conversation: undefined })} />
      )}
      {filters.id && <Chip color="primary" label={t('singleCall')} onDelete={() => setFilters({ id: undefined })} />}
      {filters.stretch && (
        <Chip
          color="primary"
          label={`${formatMoment(filters.stretch.since)} – ${formatMoment(filters.stretch.until)}`}
          onDelete={() => setFilters({ stretch: undefined })}
        />
      )}
      {hasFilters(filters) && <Button onClick={clearFilters}>{t('clearFilters')}</Button>}
    </Box>
  );
}
