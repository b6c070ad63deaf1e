import {
  Autocomplete,
  Button,
  Checkbox,
  FormControlLabel,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Globe, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { addressOf, type CatalogNode, isTool } from '../../../shared/registry/registry.ts';
import type { AllowedHost } from '../../../shared/web/hosts.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { notifyError } from '../../platform/notify.tsx';
import { autocompleteTexts } from '../../ui/autocompleteTexts.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { allowedHostsQuery, removeHost, saveHost } from './queries.ts';

function AddDialog({ tools, onClose }: { tools: CatalogNode[]; onClose(): void }): ReactNode {
  const [tool, setTool] = useState<CatalogNode | null>(null);
  const [typed, setTyped] = useState('');
  const [maySend, setMaySend] = useState(false);
  // People paste a whole address.
  const host = /^\s*https?:\/\/([^/?#]+)/i.exec(typed)?.[1] ?? typed;
  const saving = useMutation({
    mutationFn: () => saveHost({ unit: tool?.unit ?? '', host, maySend }),
    onSuccess: onClose,
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title={t('addTitle')}
      submit={{ children: t('allow'), disabled: !tool || !host.trim(), loading: saving.isPending }}
      outcome={<ErrorNotice error={saving.error} />}
      onSubmit={() => saving.mutate()}
      onClose={onClose}
    >
      <Autocomplete
        {...autocompleteTexts()}
        autoHighlight
        options={tools}
        value={tool}
        getOptionKey={({ id }) => id}
        getOptionLabel={({ name }) => name}
        onChange={(_event, chosen) => setTool(chosen)}
        renderInput={(field) => <TextField {...field} autoFocus label={t('tool')} />}
      />
      <TextField
        label={t('host')}
        helperText={t('hostHint')}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <FormControlLabel
        label={t('maySend')}
        control={<Checkbox checked={maySend} onChange={(_event, isOn) => setMaySend(isOn)} />}
      />
    </FormDialog>
  );
}

function HostRow({ line, name, isReadOnly }: { line: AllowedHost; name?: string; isReadOnly: boolean }): ReactNode {
  return (
    <TableRow>
      <TableCell>
        {name ?? line.unit}
        {name === undefined && (
          <Typography sx={{ typography: 'caption', color: 'text.secondary' }}>{t('toolGone')}</Typography>
        )}
      </TableCell>
      <TableCell sx={mono}>{line.host}</TableCell>
      <TableCell>
        <Checkbox
          checked={line.maySend}
          disabled={isReadOnly || name === undefined}
          onChange={(_event, maySend) => saveHost({ ...line, maySend }).catch(notifyError)}
          slotProps={{ input: { 'aria-label': `${line.host}: ${t('maySend')}` } }}
        />
      </TableCell>
      <TableCell align="right">
        {!isReadOnly && (
          <IconAction
            icon={Trash2}
            label={t('remove', { host: line.host })}
            onClick={() => removeHost(line).catch(notifyError)}
          />
        )}
      </TableCell>
    </TableRow>
  );
}

export function HostsTab(): ReactNode {
  const { data: lines, error, refetch } = useQuery(allowedHostsQuery);
  const tools = useQuery(registryQuery).data?.nodes.filter(isTool) ?? [];
  const readOnlyReason = useReadOnlyReason();
  const [isAdding, setAdding] = useState(false);
  if (!lines) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  const names = new Map(tools.map(({ unit, name }) => [addressOf(unit), name]));
  return (
    <Stack sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
      <Stack sx={{ maxWidth: 960, p: 2, gap: 1.25 }}>
        <Typography>{t('hint')}</Typography>
        <Typography sx={{ color: 'text.secondary' }}>{readOnlyReason ?? t('sendingHint')}</Typography>
        {!readOnlyReason && (
          <Button variant="outlined" startIcon={<Plus />} onClick={() => setAdding(true)} sx={{ alignSelf: 'start' }}>
            {t('add')}
          </Button>
        )}
        {lines.length === 0 ? (
          <EmptyState icon={Globe} title={t('none')} />
        ) : (
          <Table size="small" aria-label={t('list')} sx={{ '& td': { overflowWrap: 'anywhere' } }}>
            <TableHead>
              <TableRow>
                <TableCell>{t('tool')}</TableCell>
                <TableCell>{t('host')}</TableCell>
                <TableCell colSpan={2}>{t('maySend')}</TableCell>
              </TableRow>
            </TableHead>
            <TableBody>
              {lines.map((line) => (
                <HostRow
                  key={`${line.unit} ${line.host}`}
                  line={line}
                  name={names.get(line.unit)}
                  isReadOnly={readOnlyReason !== null}
                />
              ))}
            </TableBody>
          </Table>
        )}
      </Stack>
      {isAdding && <AddDialog tools={tools} onClose={() => setAdding(false)} />}
    </Stack>
  );
}
