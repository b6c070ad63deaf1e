import { Box, Button, Chip, LinearProgress, Stack, Typography } from '@mui/material';
import { omit } from 'es-toolkit';
import { FileUp, Quote, X } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { pickFile } from '../../../platform/files.ts';
import { formatBytes } from '../../../platform/format.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { t as sheetText } from '../sheet/messages.ts';
import { EMPTY_TEXT, type Entry, typeOf } from './entries.ts';
import { FieldControl } from './FieldControl.tsx';
import { FieldFrame } from './FieldFrame.tsx';
import type { RowFile } from './form.ts';
import { updateForm } from './forms.ts';
import { t } from './messages.ts';
import { useFileDrop } from './useFileDrop.ts';
import { useRowFile } from './useRowFile.tsx';

type Props = { formKey: string; field: DeclaredField; entry?: Entry; rowFile?: RowFile; problem?: string };

function ChosenFile({ file, onColumns }: { file: RowFile; onColumns(): void }): ReactNode {
  const { name, rows, bytes, mapping } = file;
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', alignItems: 'center', columnGap: 0.5 }}>
      <Chip label={`${name} · ${t('rowCount', { count: rows })} · ${formatBytes(bytes)}`} />
      {mapping && (
        <>
          <Button onClick={onColumns}>{sheetText('change')}</Button>
          <Typography variant="caption" sx={{ width: 1, color: 'text.secondary', overflowWrap: 'anywhere' }}>
            {Object.entries(mapping.columns)
              .map(([key, header]) => `${header} → ${key}`)
              .join(' · ')}
          </Typography>
        </>
      )}
    </Stack>
  );
}

export const FieldRow = memo(function FieldRow({ formKey, field, entry, rowFile, problem }: Props): ReactNode {
  const noteId = useId();
  const { name } = field;
  const { base, list } = typeOf(field);
  const setValue = (typed: Entry | undefined, file?: RowFile): void =>
    updateForm(formKey, (form) => ({
      ...form,
      json: undefined,
      entries: typed ? { ...form.entries, [name]: typed } : omit(form.entries, [name]),
      rowFiles: file ? { ...form.rowFiles, [name]: file } : omit(form.rowFiles, [name]),
    }));
  const rows = useRowFile(formKey, field, (kept) => setValue(undefined, kept));
  const loadRows = (file: File | null | undefined): void => {
    if (file) rows.load(file);
  };
  const drop = useFileDrop(([file]) => loadRows(file));
  const isSent = Boolean(entry ?? rowFile);
  const actions = (
    <>
      {base === 'jsonl' && (
        <IconAction icon={FileUp} label={t('rowsFromFile')} onClick={() => pickFile().then(loadRows)} />
      )}
      {base === 'str' && !list && !isSent && (
        <IconAction icon={Quote} label={t('sendEmptyText')} onClick={() => setValue(EMPTY_TEXT)} />
      )}
      {isSent && (base !== 'bool' || list) && (
        <IconAction icon={X} label={t('doNotSend')} onClick={() => setValue(undefined)} />
      )}
    </>
  );
  return (
    <Box {...(base === 'jsonl' && drop.handlers)} sx={{ bgcolor: drop.isOver ? 'action.selected' : undefined }}>
      <FieldFrame field={field} noteId={noteId} problem={problem} actions={actions}>
        {rowFile ? (
          <ChosenFile file={rowFile} onColumns={() => rows.changeColumns(rowFile)} />
        ) : (
          <FieldControl field={field} entry={entry} noteId={noteId} isInvalid={Boolean(problem)} onChange={setValue} />
        )}
        {rows.isReading && <LinearProgress aria-label={sheetText('reading')} sx={{ mt: 0.5 }} />}
      </FieldFrame>
      {rows.dialog}
    </Box>
  );
});
