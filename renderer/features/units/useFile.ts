import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { fileQuery } from '../../model/units/queries.ts';
import { discardFiles, editFile, useUnsaved } from '../../model/units/unsaved.ts';

export type OpenFile = {
  name: string;
  /** On disk: null where there is no such file, undefined until it is read. */
  saved: string | null | undefined;
  /** As the person sees it: the unsaved text, or else the saved. */
  text: string | null | undefined;
  /** The saved text that `text` started from. */
  base: string | null | undefined;
  isUnsaved: boolean;
  /** The file on disk is no longer the one that the unsaved text started from. */
  isOutdated: boolean;
  error: unknown;
  reload(): void;
  edit(text: string): void;
};

export function useFile(name: string): OpenFile {
  const { data: saved, error, refetch } = useQuery(fileQuery(name));
  const unsaved = useUnsaved((state) => state.files[name]);
  const isOnDisk = unsaved !== undefined && unsaved.text === saved;
  useEffect(() => {
    if (isOnDisk) discardFiles([name]);
  }, [isOnDisk, name]);
  return {
    name,
    saved,
    text: unsaved?.text ?? saved,
    base: unsaved ? unsaved.base : saved,
    isUnsaved: unsaved !== undefined,
    isOutdated: unsaved !== undefined && saved !== undefined && unsaved.base !== saved && !isOnDisk,
    error,
    reload: () => void refetch(),
    edit: (text) => editFile(name, text, saved ?? null),
  };
}

export function languageOf(name: string): 'php' | 'json' {
  return name.endsWith('.json') ? 'json' : 'php';
}
