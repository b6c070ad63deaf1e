import { Box, Stack, Typography } from '@mui/material';
import { uniqBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { CodeEditor } from '../../../ui/monaco/CodeEditor.tsx';
import { Attachments } from './Attachments.tsx';
import { typeOf } from './entries.ts';
import { FieldRow } from './FieldRow.tsx';
import { entryOf, type Form, type FormProblem, fileNamesOf, jsonView, withJson } from './form.ts';
import { updateForm } from './forms.ts';
import { t } from './messages.ts';

type Props = { formKey: string; fields: readonly DeclaredField[]; form: Form; problems: FormProblem[] };

function problemText({ message, isSyntax }: FormProblem): string {
  return isSyntax ? t('notJson', { cause: message }) : message;
}

function undeclared(name: string): DeclaredField {
  return { name, type: '', descr: '', required: false, default: '' };
}

/** The declared fields, then whatever else would be sent. */
function shownFields(fields: readonly DeclaredField[], form: Form): DeclaredField[] {
  const given = Object.keys({ ...form.entries, ...form.rowFiles });
  const values = fields.filter((field) => typeOf(field).base !== 'files');
  return uniqBy([...values, ...given.map(undeclared)], ({ name }) => name);
}

export function FieldsForm({ formKey, fields, form, problems }: Props): ReactNode {
  const problemOf = (name: string): string | undefined =>
    problems.filter(({ field }) => field === name).map(problemText)[0];
  const shown = shownFields(fields, form);
  const filesField =
    fields.find((field) => typeOf(field).base === 'files') ??
    (form.attachments.length > 0 ? undeclared('files') : undefined);
  return (
    <Stack spacing={0.5}>
      {shown.map((field) => (
        <FieldRow
          key={field.name}
          formKey={formKey}
          field={field}
          entry={entryOf(form, field.name)}
          rowFile={Object.hasOwn(form.rowFiles, field.name) ? form.rowFiles[field.name] : undefined}
          problem={problemOf(field.name)}
        />
      ))}
      {filesField && (
        <Attachments
          formKey={formKey}
          field={filesField}
          files={form.attachments}
          problem={problemOf(filesField.name)}
        />
      )}
      {shown.length === 0 && !filesField && (
        <Typography variant="body2" sx={{ color: 'text.secondary' }}>
          {t('noFields')}
        </Typography>
      )}
    </Stack>
  );
}

export function FieldsJson({ formKey, fields, form, problems }: Props): ReactNode {
  const files = fileNamesOf(form);
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', flexGrow: 1 }}>
      <Box sx={{ flex: 1, minHeight: 44, display: 'grid', border: 1, borderColor: 'divider' }}>
        <CodeEditor
          language="json"
          label={t('fieldsAsJson')}
          value={jsonView(fields, form)}
          onChange={(json) => updateForm(formKey, (before) => withJson(fields, before, json))}
        />
      </Box>
      {files.length > 0 && (
        <Typography variant="caption" sx={{ color: 'text.secondary' }}>
          {t('alsoFiles', { names: files.join(', ') })}
        </Typography>
      )}
      {problems.map((problem) => (
        <Typography
          key={problem.field}
          data-problem
          variant="caption"
          sx={{ color: 'error.main', overflowWrap: 'anywhere' }}
        >
          {problemText(problem)}
        </Typography>
      ))}
    </Box>
  );
}
