import { isEqual, union } from 'es-toolkit';
import { editManifest } from '../../../shared/units/editManifest.ts';
import { type Manifest, manifestNameOf, manifestObject, parseManifest } from '../../../shared/units/manifest.ts';
import { manifestStateOf } from '../../../shared/units/unit.ts';
import { fileQuery } from '../../model/units/queries.ts';
import { editFile, useUnsaved } from '../../model/units/unsaved.ts';
import { queryClient } from '../../platform/queryClient.ts';

/** Changes a file's unsaved text, whether or not it is shown. */
export async function changeFile(
  name: string,
  change: (text: string | null, saved: string | null) => string,
): Promise<void> {
  const saved = await queryClient.fetchQuery(fileQuery(name));
  editFile(name, change(useUnsaved.getState().files[name]?.text ?? saved, saved), saved);
}

/** A manifest's text with these changes. Changed back, it is the saved text again, however that was laid out. */
export function withManifestChanges(
  unit: string,
  text: string | null,
  saved: string | null,
  changes: Partial<Manifest>,
): string {
  const name = manifestNameOf(unit);
  const edited = editManifest(text, name, changes);
  if (saved === null || manifestStateOf(unit, saved).manifestProblem) return edited;
  return isEqual(manifestObject(edited, name), manifestObject(saved, name)) ? saved : edited;
}

export function changeIncludes(unit: string, change: (includes: string[]) => string[]): Promise<void> {
  const name = manifestNameOf(unit);
  return changeFile(name, (text, saved) =>
    withManifestChanges(unit, text, saved, { includes: change(parseManifest(text, name).includes) }),
  );
}

export function includeLibraries(unit: string, libraries: string[]): Promise<void> {
  return changeIncludes(unit, (includes) => union(includes, libraries));
}
