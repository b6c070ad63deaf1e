import { Box, Button, OutlinedInput, Typography } from '@mui/material';
import { Paperclip, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { pickFiles } from '../../../platform/files.ts';
import { formatBytes } from '../../../platform/format.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { FieldFrame } from './FieldFrame.tsx';
import { hasBrokenExtra, readWithin } from './files.ts';
import type { FormAttachment } from './form.ts';
import { updateForm } from './forms.ts';
import { keepFile } from './keptFiles.ts';
import { t } from './messages.ts';
import { useFileDrop } from './useFileDrop.ts';

type RowProps = { file: FormAttachment; onChange: (file: FormAttachment | undefined) => void };

function AttachmentRow({ file, onChange }: RowProps): ReactNode {
  const input = (key: 'entity' | 'elemId' | 'kindKey' | 'extra', label: string, example: string): ReactNode => (
    <Box component="label" sx={{ gridColumn: key === 'extra' ? '1 / -1' : undefined }}>
      <Typography variant="caption" sx={{ color: 'text.secondary' }}>
        {label}
      </Typography>
      <OutlinedInput
        fullWidth
        size="small"
        value={file[key]}
        placeholder={example}
        error={key === 'extra' && hasBrokenExtra(file)}
        onChange={(event) => onChange({ ...file, [key]: event.target.value })}
        sx={mono}
      />
    </Box>
  );
  return (
    <Box role="group" aria-label={file.name} sx={{ border: 1, borderColor: 'divider', borderRadius: 1, p: 1, mb: 1 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        <Typography variant="body2" noWrap sx={{ flex: 1 }}>
          {file.name} · {formatBytes(file.bytes)}
        </Typography>
        <IconAction icon={X} label={t('detach')} onClick={() => onChange(undefined)} />
      </Box>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(3, 1fr)', columnGap: 1 }}>
        {input('entity', 'entity', '')}
        {input('elemId', 'elem_id', '')}
        {input('kindKey', 'kind_key', 'kBase')}
        {input('extra', t('extraKeys'), '{}')}
      </Box>
    </Box>
  );
}

type Props = { formKey: string; field: DeclaredField; files: FormAttachment[]; problem?: string };

export function Attachments({ formKey, field, files, problem }: Props): ReactNode {
  const noteId = useId();
  const change = (edit: (files: FormAttachment[]) => FormAttachment[]): void =>
    updateForm(formKey, (form) => ({ ...form, attachments: edit(form.attachments) }));
  const attach = async (chosen: File[]): Promise<void> => {
    if (files.length + chosen.length > limits.attachments)
      throw new Refusal('too_large', t('tooManyFiles', { limit: limits.attachments }));
    for (const file of chosen) {
      const kept = await keepFile(file.name, await readWithin(file, limits.attachmentBytes));
      // Several files mostly go to one element. Products are the usual owner of the first.
      change((before) => [
        ...before,
        { entity: 'store', elemId: '', kindKey: '', extra: '', ...before.at(-1), ...kept },
      ]);
    }
  };
  const drop = useFileDrop((dropped) => attach(dropped).catch(notifyError));
  return (
    <Box {...drop.handlers}>
      <FieldFrame field={field} noteId={noteId} problem={problem}>
        {files.map((file) => (
          <AttachmentRow
            key={file.id}
            file={file}
            onChange={(edited) =>
              change((before) => before.flatMap((one) => (one.id === file.id ? (edited ?? []) : one)))
            }
          />
        ))}
        <Button
          fullWidth
          color="inherit"
          startIcon={<Paperclip />}
          aria-describedby={noteId}
          onClick={() => pickFiles().then(attach).catch(notifyError)}
          sx={{
            py: 1.5,
            color: 'text.secondary',
            border: '1px dashed',
            borderColor: drop.isOver ? 'primary.main' : 'text.disabled',
            bgcolor: drop.isOver ? 'action.selected' : undefined,
          }}
        >
          {t('dropFiles')}
        </Button>
      </FieldFrame>
    </Box>
  );
}
