import { Box, Chip } from '@mui/material';
import { omit } from 'es-toolkit';
import { FileUp, Quote, X } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { pickFile } from '../../../platform/files.ts';
import { formatBytes } from '../../../platform/format.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { EMPTY_TEXT, type Entry, typeOf } from './entries.ts';
import { FieldControl } from './FieldControl.tsx';
import { FieldFrame } from './FieldFrame.tsx';
import { keepRowFile } from './files.ts';
import type { Form } from './form.ts';
import { updateForm } from './forms.ts';
import { t } from './messages.ts';
import { useFileDrop } from './useFileDrop.ts';

type RowFile = Form['rowFiles'][string];

type Props = { formKey: string; field: DeclaredField; entry?: Entry; rowFile?: RowFile; problem?: string };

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
  const loadRows = (file: File | null | undefined): void => {
    if (file) keepRowFile(file).then((kept) => setValue(undefined, kept), notifyError);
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
          <Chip label={`${rowFile.name} · ${t('rowCount', { count: rowFile.rows })} · ${formatBytes(rowFile.bytes)}`} />
        ) : (
          <FieldControl field={field} entry={entry} noteId={noteId} isInvalid={Boolean(problem)} onChange={setValue} />
        )}
      </FieldFrame>
    </Box>
  );
});
