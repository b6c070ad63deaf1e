import {
  Alert,
  Box,
  MenuItem,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
} from '@mui/material';
import { type ReactNode, useMemo, useState } from 'react';
import type { Mapping, SheetFile, SheetPreview } from '../../../../shared/sheets/mapping.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { sourceText } from '../../../ui/calls/sourceText.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { ColumnRow } from './ColumnRow.tsx';
import { type Choice, choicesOf, exampleKeys, guessChoices, mappingOf, NOT_TAKEN } from './choices.ts';
import { t } from './messages.ts';
import { type Place, useCheck, usePreview } from './queries.ts';

/** `found` is the table that Toolroom finds by itself. `earlier` is used if the file has its columns. */
export type SheetQuestion = { file: SheetFile; found: SheetPreview; earlier?: Mapping };

type Props = SheetQuestion & { description: string; onDone(mapping: Mapping, rows: number): void; onClose(): void };

type Spelling = Pick<Mapping, 'decimal' | 'date_order'>;

const SHOWN_COLUMNS = 300;

/** Each is asked only of a file that can be read in two ways. */
function SpellingFields({
  spelling,
  error,
  onChange,
}: {
  spelling: Spelling;
  error: unknown;
  onChange(spelling: Spelling): void;
}): ReactNode {
  const options = { decimal: { ',': '1.8', '.': '1800' }, date_order: { dmy: t('dmy'), mdy: t('mdy') } };
  return (['decimal', 'date_order'] as const)
    .filter((name) => spelling[name] || (error instanceof Refusal && error.subject === name))
    .map((name) => (
      <TextField
        key={name}
        select
        label={t(name)}
        value={spelling[name] ?? ''}
        error={!spelling[name]}
        onChange={({ target }) => onChange({ ...spelling, [name]: target.value })}
        sx={{ width: 150 }}
      >
        {Object.entries(options[name]).map(([value, label]) => (
          <MenuItem key={value} value={value}>
            {label}
          </MenuItem>
        ))}
      </TextField>
    ));
}

export function MappingDialog({ file, found, earlier, description, onDone, onClose }: Props): ReactNode {
  const keys = useMemo(() => exampleKeys(description), [description]);
  const [place, setPlace] = useState<Place>(() =>
    earlier && (earlier.sheet === undefined || found.sheets.includes(earlier.sheet))
      ? { sheet: earlier.sheet ?? found.sheet, header: earlier.header }
      : { sheet: found.sheet },
  );
  const [spelling, setSpelling] = useState<Spelling>({ decimal: earlier?.decimal, date_order: earlier?.date_order });
  const preview = usePreview(file, found, place);
  const { columns, rows, header } = preview.data ?? found;
  const [edited, setEdited] = useState<{ columns: string[]; choices: Choice[] }>();
  const choices =
    edited?.columns === columns ? edited.choices : (choicesOf(columns, earlier) ?? guessChoices(columns, keys));
  const taken = choices.map(({ key }) => key).filter(Boolean);
  const twice = taken.find((key, at) => taken.indexOf(key) !== at);
  const isShown = preview.isSuccess && !preview.isPlaceholderData;
  const isWhole = isShown && taken.length > 0 && !twice;
  const mapping = isWhole ? { ...place, ...mappingOf(columns, choices), ...spelling } : undefined;
  const { data: report, error } = useCheck(file, mapping);
  const failure = preview.error ?? error;
  const waitingFor = twice ? t('twice', { name: twice }) : t(isShown && !isWhole ? 'chooseColumns' : 'reading');
  return (
    <FormDialog
      title={t('title', { name: file.name })}
      submit={{ children: t('use'), disabled: !report?.rows }}
      outcome={
        failure ? (
          <ErrorNotice error={failure} />
        ) : (
          <Alert role="status" severity={twice || report?.rows === 0 ? 'warning' : 'info'}>
            {report ? sourceText(report) : waitingFor}
          </Alert>
        )
      }
      onSubmit={() => mapping && report?.rows && onDone(mapping, report.rows)}
      onClose={onClose}
    >
      <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap' }}>
        {found.sheets.length > 1 && (
          <TextField
            select
            label={t('sheet')}
            value={place.sheet}
            onChange={({ target }) => setPlace({ sheet: target.value })}
            sx={{ width: 200 }}
          >
            {found.sheets.map((name) => (
              <MenuItem key={name} value={name}>
                {name}
              </MenuItem>
            ))}
          </TextField>
        )}
        <TextField
          type="number"
          label={t('headerRow')}
          value={String(place.header ?? header)}
          onChange={({ target }) => setPlace({ ...place, header: Math.max(0, Math.floor(Number(target.value))) })}
          sx={{ width: 150 }}
        />
        <SpellingFields spelling={spelling} error={error} onChange={setSpelling} />
      </Stack>
      <Box sx={{ overflow: 'auto', minHeight: 120 }}>
        <Table stickyHeader sx={{ tableLayout: 'fixed', '& td': { px: 0.5 } }}>
          <TableHead>
            <TableRow>
              <TableCell>{t('column')}</TableCell>
              <TableCell width="46%">{t('takeAs')}</TableCell>
              <TableCell width={108}>{t('kind')}</TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {columns.slice(0, SHOWN_COLUMNS).map((name, at) => (
              <ColumnRow
                key={name}
                header={name}
                samples={rows.map((row) => row[at] ?? '')}
                choice={choices[at] ?? NOT_TAKEN}
                keys={keys}
                onChange={(choice) => setEdited({ columns, choices: choices.with(at, choice) })}
              />
            ))}
          </TableBody>
        </Table>
      </Box>
    </FormDialog>
  );
}
