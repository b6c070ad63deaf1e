import { Refusal } from '../../shared/refusal.ts';
import { withPlainLineEnds } from '../../shared/unitText.ts';
import { call } from '../api.ts';
import { invalidate, queryClient } from '../queryClient.ts';
import { confirm } from '../ui/confirm.tsx';
import { t } from './messages.ts';
import { fileQuery } from './unitIndex.ts';
import { discardFiles, editFile, filesOfUnit, rebaseFile, useUnsaved } from './unsaved.ts';

/** Saves a unit's unsaved code and manifest. What is typed meanwhile stays unsaved. */
export async function saveUnit(unit: string): Promise<void> {
  const files = filesOfUnit(unit).flatMap((name) => {
    const file = useUnsaved.getState().files[name];
    return file ? { name, ...file } : [];
  });
  if (files.length === 0) return;
  try {
    const written = await call('units.save', { files });
    for (const { name, base } of files) {
      const { queryKey } = fileQuery(name);
      const saved = withPlainLineEnds(written[name] ?? '');
      await queryClient.cancelQueries({ queryKey });
      // An undo during the save left no unsaved text, but it still differs from what was written.
      if (!useUnsaved.getState().files[name] && base !== null) editFile(name, base, saved);
      queryClient.setQueryData(queryKey, saved);
      rebaseFile(name, saved);
    }
    void invalidate('units');
  } catch (error) {
    if (error instanceof Refusal && error.code === 'conflict') await invalidate('units');
    throw error;
  }
}

/** Asks, and then drops a unit's unsaved code and manifest. False if the person keeps them. */
export async function discardUnit(unit: string): Promise<boolean> {
  const agreed = await confirm({
    title: t('discardTitle', { file: unit }),
    body: t('discardBody'),
    confirmLabel: t('discard'),
    danger: true,
  });
  if (agreed) discardFiles(filesOfUnit(unit));
  return agreed;
}
