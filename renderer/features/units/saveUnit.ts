import { loadedWith } from '../../../shared/units/unit.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { unitsQueries } from '../../model/queryGroups.ts';
import { useChecked } from '../../model/units/checked.ts';
import { fileQuery } from '../../model/units/queries.ts';
import {
  discardFiles,
  editFile,
  filesOfUnit,
  rebaseFile,
  unsavedUnits,
  useUnsaved,
} from '../../model/units/unsaved.ts';
import { formatList } from '../../platform/format.ts';
import { invalidate, queryClient } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { t } from './messages.ts';
import { saveFiles } from './queries.ts';

/** Problems are found with all unsaved code together, so they would not show that this unit needs a library's. */
async function maySaveAlone(unit: string): Promise<boolean> {
  const drafts = unsavedUnits(useUnsaved.getState().files);
  const libraries = loadedWith(unit, useChecked.getState().units).filter(
    (name) => name !== unit && drafts.includes(name),
  );
  if (libraries.length === 0) return true;
  const body = t('unsavedLibrariesBody', { files: formatList(libraries) });
  return confirm({ title: t('unsavedLibraries'), body, confirmLabel: t('saveAnyway'), danger: true });
}

/** Saves a unit's unsaved code and manifest. What is typed meanwhile stays unsaved. */
export async function saveUnit(unit: string): Promise<void> {
  const files = filesOfUnit(unit).flatMap((name) => {
    const file = useUnsaved.getState().files[name];
    return file ? { name, ...file } : [];
  });
  if (files.length === 0 || !(await maySaveAlone(unit))) return;
  try {
    const written = await saveFiles({ files });
    for (const { name, base } of files) {
      const { queryKey } = fileQuery(name);
      const saved = withPlainLineEnds(written[name] ?? '');
      await queryClient.cancelQueries({ queryKey });
      // An undo during the save left no unsaved text, but it still differs from what was written.
      if (!useUnsaved.getState().files[name] && base !== null) editFile(name, base, saved);
      queryClient.setQueryData(queryKey, saved);
      rebaseFile(name, saved);
    }
    await invalidate(unitsQueries);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'conflict') await invalidate(unitsQueries);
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
