import { Alert, Box, Checkbox, FormControlLabel, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { omit, pickBy, xor } from 'es-toolkit';
import { type ReactNode, useMemo, useState } from 'react';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import { CALL_SUFFIX, fileStem, formatSavedCall, type SavedCall } from '../../../../shared/savedCalls/format.ts';
import { peopleQuery } from '../../../model/people/queries.ts';
import { common } from '../../../platform/common.ts';
import { notify } from '../../../platform/notify.tsx';
import { invalidate } from '../../../platform/queryClient.ts';
import { CodeBlock } from '../../../ui/CodeBlock.tsx';
import { entityOf } from '../../../ui/calls/format.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import type { Answered } from '../runs.ts';
import { ChooseFolder } from './ChooseFolder.tsx';
import { detailKeys, detailOf, isLikelyToRepeat } from './detailKeys.ts';
import { t } from './messages.ts';
import { type OpenFolder, savedCallsQuery } from './queries.ts';
import { isMasked, possibleExpectations, toSavedCall } from './toSavedCall.ts';

const OPTIONAL = ['message', 'rows', 'changes'] as const;
const OFFERED_KEYS = 100;
const PREVIEW_CHARACTERS = 5000;

type Optional = (typeof OPTIONAL)[number];

/** False where the person chose to keep the file that has this name. */
async function writeCall(
  { folder }: OpenFolder,
  path: string,
  saved: SavedCall,
  { files, rowsSource }: CallRequest,
): Promise<boolean> {
  const isTaken = (await folder.list()).some((other) => other.toLowerCase() === path);
  if (isTaken && !(await confirm({ title: t('replaceTitle', { path }), confirmLabel: t('replace'), danger: true })))
    return false;
  for (const [index, { file }] of (saved.files ?? []).entries())
    await folder.write(file, files[index]?.content ?? new Uint8Array());
  if (saved.rows_source && rowsSource) await folder.write(saved.rows_source.file, rowsSource.content);
  await folder.write(path, new TextEncoder().encode(formatSavedCall(saved)));
  await invalidate(savedCallsQuery);
  return true;
}

export function SaveCallDialog({ request, outcome, onClose }: Answered & { onClose: () => void }): ReactNode {
  const { data: opened, error } = useQuery(savedCallsQuery);
  const as = useQuery(peopleQuery).data?.users.find(({ id }) => id === request.asUserId)?.login;
  const possible = useMemo(() => possibleExpectations(request.params, outcome), [request, outcome]);
  const [name, setName] = useState(`${entityOf(request.unit).toLowerCase()} ${request.command}`);
  const [message, setMessage] = useState(possible.message ?? '');
  // A success may carry a generated password or a new row's id.
  const [leftOut, setLeftOut] = useState<Optional[]>(possible.result ? ['message'] : []);
  const keys = useMemo(() => detailKeys(possible.detail ?? {}).slice(0, OFFERED_KEYS), [possible]);
  const [picked, setPicked] = useState(() => keys.filter((key) => isLikelyToRepeat(key, outcome)));
  const saved = useMemo(() => {
    const detail = picked.length > 0 ? detailOf(picked) : undefined;
    const expected = omit({ ...possible, message, detail }, possible.message === undefined ? OPTIONAL : leftOut);
    return toSavedCall(request, name.trim(), as, expected);
  }, [request, name, as, possible, message, leftOut, picked]);
  const path = fileStem(name) + CALL_SUFFIX;
  const save = useMutation({
    async mutationFn() {
      if (!opened || !saved || !(await writeCall(opened, path, saved, request))) return;
      notify(t('savedAs', { path }));
      onClose();
    },
    meta: { showsError: true },
  });
  const secrets = Object.keys(pickBy(saved?.params ?? {}, isMasked));
  return (
    <FormDialog
      title={t('saveTitle')}
      submit={{ children: common('save'), disabled: !opened || !saved, loading: save.isPending }}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label={t('name')}
        helperText={path}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      {possible.message !== undefined && (
        <Box
          role="group"
          aria-label={t('expect')}
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            columnGap: 1,
            flex: 'none',
            maxHeight: 150,
            overflow: 'auto',
            px: 0.5,
            mx: -0.5,
          }}
        >
          <Box sx={{ width: 1, typography: 'caption', fontWeight: 500, color: 'text.secondary' }}>{t('expect')}</Box>
          {OPTIONAL.filter((key) => possible[key] !== undefined).map((key) => (
            <FormControlLabel
              key={key}
              label={t(key)}
              control={<Checkbox checked={!leftOut.includes(key)} onChange={() => setLeftOut(xor(leftOut, [key]))} />}
            />
          ))}
          {keys.map((key) => (
            <FormControlLabel
              key={key.name}
              label={<code>{key.name}</code>}
              control={<Checkbox checked={picked.includes(key)} onChange={() => setPicked(xor(picked, [key]))} />}
            />
          ))}
        </Box>
      )}
      {possible.message !== undefined && !leftOut.includes('message') && (
        <TextField label={t('messageHolds')} value={message} onChange={(event) => setMessage(event.target.value)} />
      )}
      {secrets.length > 0 && <Alert severity="info">{t('holdsSecrets', { names: secrets.join(', ') })}</Alert>}
      {opened === null && (
        <Alert severity="info" action={<ChooseFolder />}>
          {t('needsFolder')}
        </Alert>
      )}
      {saved ? (
        <CodeBlock label={path} text={formatSavedCall(saved).slice(0, PREVIEW_CHARACTERS)} maxHeight={220} />
      ) : (
        <Alert severity="error">{t('notObject')}</Alert>
      )}
      <ErrorNotice error={error ?? save.error} />
    </FormDialog>
  );
}
