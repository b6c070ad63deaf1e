import { queryOptions, useQuery } from '@tanstack/react-query';
import { type CallFile, type CallFolder, readCallFiles } from '../../../../shared/savedCalls/folder.ts';
import { employeeOfLogin } from '../../../../shared/savedCalls/run.ts';
import { writeExact } from '../../../../shared/util/exactJson.ts';
import { call, host, hostKind } from '../../../platform/api.ts';
import { hostFolder } from '../../../platform/hostFolder.ts';
import { persisted } from '../../../platform/persisted.ts';
import { invalidate } from '../../../platform/queryClient.ts';
import { browserFolder } from './browserFolder.ts';

export type OpenFolder = { place: string; folder: CallFolder; files: CallFile[] };

/** Null for the store's own folder of saved calls. */
const useChosenFolder = persisted<{ path: string | null }>('console-call-folder', { path: null });

async function chosenHostFolder(): Promise<Omit<OpenFolder, 'files'>> {
  const { folder: place } = await host('callFolder.list', { folder: useChosenFolder.getState().path });
  return { place, folder: hostFolder(place) };
}

/** Null in a browser that has not been given a folder. */
export const savedCallsQuery = queryOptions({
  queryKey: ['savedCalls'],
  async queryFn(): Promise<OpenFolder | null> {
    const opened = await (hostKind === 'server' ? browserFolder() : chosenHostFolder());
    return opened && { ...opened, files: await readCallFiles(opened.folder) };
  },
  // The files are edited and pulled outside the window.
  staleTime: 0,
  structuralSharing: false,
});

/** Refuses a folder that cannot hold saved calls, and then keeps the one in use. */
export async function chooseHostFolder(path: string | null): Promise<void> {
  await host('callFolder.list', { folder: path });
  useChosenFolder.setState({ path });
  await invalidate(savedCallsQuery);
}

export type SavedCallOutline = {
  path: string;
  name: string;
  unit: string;
  command: string;
  as?: string;
  /** JSON text. */
  params: string;
  attachments: number;
};

function outlines(opened: OpenFolder | null): SavedCallOutline[] {
  return (opened?.files ?? []).flatMap((file) => {
    if ('problem' in file) return [];
    const { name = file.path, unit, command, as, params, files = [], rows_source } = file.call;
    // Its file stands in for the rows, so that the field counts as given.
    const given = rows_source?.field ? { ...params, [rows_source.field]: [{}] } : params;
    return { path: file.path, name, unit, command, as, params: writeExact(given), attachments: files.length };
  });
}

/** The saved calls that can be read; none until they are. */
export function useSavedCalls(): SavedCallOutline[] {
  return useQuery({ ...savedCallsQuery, select: outlines }).data ?? [];
}

export async function userIdOfLogin(login: string | undefined): Promise<number | null> {
  return (await employeeOfLogin(call, login)) ?? null;
}
