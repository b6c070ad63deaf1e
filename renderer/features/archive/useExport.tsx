import { Alert, Button, LinearProgress, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Export } from '../../../shared/archive/archive.ts';
import { common } from '../../platform/common.ts';
import { saveFile } from '../../platform/files.ts';
import { formatBytes } from '../../platform/format.ts';
import { confirm } from '../../ui/confirm.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { t } from './messages.ts';
import { exportArchive } from './queries.ts';
import { useComparison, useHasUnsavedEdits } from './state.ts';
import { Warnings } from './Warnings.tsx';

function Exported({ made, onClose }: { made: Export; onClose(): void }): ReactNode {
  const { name, content, index, warnings } = made;
  const tools = index.files.filter((file) => file.name.startsWith('tools/')).length;
  return (
    <>
      <Alert role="status" onClose={onClose} closeText={common('close')}>
        {t('exported', { name, size: formatBytes(content.length), tools, files: index.files.length - tools })}
      </Alert>
      <Warnings warnings={warnings} />
    </>
  );
}

/** Starts an export; `status` shows its progress and then its result. */
export function useExport(): { start(): Promise<void>; isRunning: boolean; status: ReactNode } {
  const hasUnsaved = useHasUnsavedEdits();
  const [percent, setPercent] = useState(0);
  const abort = useRef<AbortController>(null);
  const { mutate, reset, data, error, isPending } = useMutation({
    meta: { showsError: true },
    async mutationFn() {
      setPercent(0);
      abort.current = new AbortController();
      const made = await exportArchive(
        {},
        {
          signal: abort.current.signal,
          onProgress: ({ done, total }) => setPercent(Math.round((done / total) * 100)),
        },
      );
      return (await saveFile(made.name, made.content)) ? made : null;
    },
  });
  const start = async (): Promise<void> => {
    const question = { title: t('unsavedTitle'), body: t('unsavedExport'), confirmLabel: t('exportSaved') };
    if (!hasUnsaved || (await confirm(question))) mutate();
  };
  // The last export's notices would crowd a comparison that is opened after it.
  useEffect(
    () => useComparison.subscribe((now, before) => data && now.opened !== before.opened && reset()),
    [data, reset],
  );
  const cancel = (): void => {
    abort.current?.abort();
    reset();
  };
  const status = (isPending || error || data) && (
    <Stack sx={{ gap: 1 }}>
      {isPending && (
        <Stack direction="row" sx={{ gap: 1.5, alignItems: 'center' }}>
          {t('exporting')}
          <LinearProgress variant="determinate" value={percent} aria-label={t('exporting')} sx={{ flex: 1 }} />
          <Button onClick={cancel}>{common('cancel')}</Button>
        </Stack>
      )}
      <ErrorNotice error={error} />
      {data && <Exported made={data} onClose={reset} />}
    </Stack>
  );
  return { start, isRunning: isPending, status };
}
