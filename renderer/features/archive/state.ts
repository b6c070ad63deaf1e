import { create } from 'zustand';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import { requireArchiveSize } from '../../../shared/archive/archive.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { useUnsavedCode } from '../../model/units/unsaved.ts';
import { pickFile } from '../../platform/files.ts';
import { t } from './messages.ts';
import type { ToolFolder } from './toolFolder.ts';

/** `key` tells this opening from an earlier one of the same name. A folder is read anew each time. */
export type Opened = { key: number; name: string; isFolder: boolean; read(): Promise<ArchiveSource> };

/** Kept while the person visits other screens, but not across restarts: it holds a whole archive. */
export const useComparison = create<{ opened: Opened | null; ticked: ReadonlySet<string> }>(() => ({
  opened: null,
  ticked: new Set(),
}));

/** Set from outside the screen, which starts the export once it is on show. */
export const useExportRequest = create(() => false);

export function askForExport(): void {
  useExportRequest.setState(true);
}

let lastKey = 0;

function open(name: string, source: ArchiveSource): void {
  useComparison.setState({
    opened: { key: ++lastKey, name, isFolder: false, read: async () => source },
    ticked: new Set(),
  });
}

export function openFolder({ name, read }: ToolFolder): void {
  useComparison.setState({ opened: { key: ++lastKey, name, isFolder: true, read }, ticked: new Set() });
}

/** The text for an archive, or its twin for a folder while one is compared. */
export function ofSource(
  key:
    | 'change.add'
    | 'effect.change'
    | 'diffHint'
    | 'inArchive'
    | 'transferCode'
    | 'transferUngranted'
    | 'transferNoModule',
  values?: { files: string },
): string {
  return t(useComparison.getState().opened?.isFolder ? `inFolder.${key}` : key, values);
}

export function openShipped(): void {
  open(t('shipped'), 'shipped');
}

export async function openArchive(): Promise<void> {
  const file = await pickFile({ accept: '.zip' });
  if (!file) return;
  requireArchiveSize(file.size);
  open(file.name, new Uint8Array(await file.arrayBuffer()));
}

export function setTicked(ids: readonly string[], isTicked: boolean): void {
  const ticked = new Set(useComparison.getState().ticked);
  for (const id of ids) ticked[isTicked ? 'add' : 'delete'](id);
  useComparison.setState({ ticked });
}

export function useHasUnsavedEdits(): boolean {
  return useDraftChanges().length + Object.keys(useUnsavedCode()).length > 0;
}
