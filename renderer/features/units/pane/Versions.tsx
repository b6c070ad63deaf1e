import { Box, Button, List, ListItem, ListItemButton, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useUnitView } from '../../../model/units/openModule.ts';
import { formatBytes } from '../../../platform/format.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { DiffView } from '../../../ui/monaco/DiffView.tsx';
import { t } from '../messages.ts';
import { versionQuery, versionsQuery } from '../queries.ts';
import { languageOf, type OpenFile } from '../useFile.ts';

type Props = { files: [code: OpenFile, manifest: OpenFile]; readOnly: boolean };

function VersionDiff({ file, id, readOnly }: { file: OpenFile; id: string; readOnly: boolean }): ReactNode {
  const { name } = file;
  const { data, error, isPlaceholderData } = useQuery(versionQuery(name, id));
  if (data === undefined) return error ? <ErrorNotice error={error} sx={{ m: 1 }} /> : <Loading />;
  const isSame = data === file.text;
  const restore = async (): Promise<void> => {
    const question = { title: t('restoreOverUnsaved'), confirmLabel: t('restore'), danger: true };
    if (file.isUnsaved && !(await confirm(question))) return;
    file.edit(data);
    useUnitView.setState({ view: languageOf(name) === 'php' ? 'code' : 'manifest' });
  };
  return (
    <>
      <Stack
        direction="row"
        sx={{ pl: 1.5, pr: 1, py: 0.625, gap: 1, alignItems: 'center', borderBottom: 1, borderColor: 'divider' }}
      >
        <Typography variant="caption" sx={{ flex: 1, color: 'text.secondary' }}>
          {t(isSame ? 'sameVersion' : 'versionAgainst')}
        </Typography>
        <Button variant="outlined" disabled={readOnly || isSame || isPlaceholderData} onClick={restore}>
          {t('restore')}
        </Button>
      </Stack>
      <DiffView before={data} after={file.text ?? ''} language={languageOf(name)} label={t('versions')} />
    </>
  );
}

/** The saved versions of a unit's code and manifest in one list, each against the present text. */
export function Versions({ files, readOnly }: Props): ReactNode {
  const [chosenId, choose] = useState<string>();
  const { data, error, isFetching, refetch } = useQuery(versionsQuery(files));
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 1.5 }} /> : <Loading />;
  const chosen = data.find(({ id }) => id === chosenId) ?? data[0];
  if (!chosen) {
    return (
      <EmptyState icon={History} title={t('noVersions')}>
        {t('noVersionsHint')}
      </EmptyState>
    );
  }
  // The newest is chosen once, or a colleague's save would take the place of the version being compared.
  if (chosen.id !== chosenId && !isFetching) choose(chosen.id);
  const [code, manifest] = files;
  return (
    <>
      <List
        aria-label={t('versions')}
        sx={{ flex: 'none', maxHeight: '30%', p: 0, overflow: 'auto', borderBottom: 1, borderColor: 'divider' }}
      >
        {data.map(({ id, name, time, login, bytes }) => (
          <ListItem key={id} disablePadding>
            <ListItemButton
              selected={id === chosen.id}
              aria-current={id === chosen.id}
              onClick={() => choose(id)}
              sx={{ px: 1.5, gap: 2, fontVariantNumeric: 'tabular-nums', whiteSpace: 'nowrap' }}
            >
              <span>{time}</span>
              <Box component="span" sx={{ width: 64, flex: 'none' }}>
                {t(name === code.name ? 'code' : 'manifest')}
              </Box>
              <Typography component="span" noWrap sx={{ flex: 1, fontStyle: login ? undefined : 'italic' }}>
                {login ?? t('foundOnDisk')}
              </Typography>
              <span>{formatBytes(bytes)}</span>
            </ListItemButton>
          </ListItem>
        ))}
      </List>
      <VersionDiff
        key={chosen.name}
        file={chosen.name === code.name ? code : manifest}
        id={chosen.id}
        readOnly={readOnly}
      />
    </>
  );
}
