import { mapValues, omit } from 'es-toolkit';
import { useMemo } from 'react';
import { holds } from '../../../shared/access/rights.ts';
import { manifestNameOf, moduleNameOf } from '../../../shared/units/manifest.ts';
import { persisted } from '../../platform/persisted.ts';
import { currentSession } from '../session.ts';

/** Text typed over `base`, the file as it was then; null for a file that did not exist. Both have plain line ends. */
export type UnsavedFile = { text: string; base: string | null };

export const useUnsaved = persisted<{ files: Record<string, UnsavedFile> }>(
  'unsavedCode',
  { files: {} },
  { isShared: true },
);

/** The unsaved text of each module, library and manifest, by file name. */
export function useUnsavedCode(): Record<string, string> {
  const files = useUnsaved((state) => state.files);
  return useMemo(() => mapValues(files, (file) => file.text), [files]);
}

/** The same as it is now, for someone who may save it. */
export function codeToRehearse(): Record<string, string> {
  return holds(currentSession().actor, 'saveModules') ? mapValues(useUnsaved.getState().files, ({ text }) => text) : {};
}

export function filesOfUnit(unit: string): string[] {
  return [unit, manifestNameOf(unit)];
}

/** The units whose code or manifest is unsaved. */
export function unsavedUnits(files: Record<string, UnsavedFile>): string[] {
  return [...new Set(Object.keys(files).map(moduleNameOf))];
}

export function discardFiles(names: string[]): void {
  useUnsaved.setState(({ files }) => ({ files: omit(files, names) }));
}

/** Keeps a file's new text. `saved` is the file on disk: a text that equals it leaves nothing to save. */
export function editFile(name: string, text: string, saved: string | null): void {
  const { files } = useUnsaved.getState();
  const base = files[name] ? files[name].base : saved;
  if (text === saved) discardFiles([name]);
  else useUnsaved.setState({ files: { ...files, [name]: { text, base } } });
}

/** Says that the unsaved text is meant to replace this one, which is on disk now. */
export function rebaseFile(name: string, saved: string | null): void {
  const { files } = useUnsaved.getState();
  const text = files[name]?.text;
  if (text === undefined || text === saved) discardFiles([name]);
  else useUnsaved.setState({ files: { ...files, [name]: { text, base: saved } } });
}
