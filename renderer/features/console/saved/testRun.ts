import { omit } from 'es-toolkit';
import { create } from 'zustand';
import type { CallFile } from '../../../../shared/savedCalls/folder.ts';
import { formatSavedCall } from '../../../../shared/savedCalls/format.ts';
import { type CallResult, runSavedCalls } from '../../../../shared/savedCalls/run.ts';
import { codeToRehearse } from '../../../model/units/unsaved.ts';
import { call } from '../../../platform/api.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { queryClient } from '../../../platform/queryClient.ts';
import { basisOf, useBasisOf } from '../basis.ts';
import { invalidateAfterCall } from '../queries.ts';
import { savedCallsQuery } from './queries.ts';

type Result = CallResult & { basis: string };

type TestRun = { results: Record<string, Result>; rehearsed: boolean; tookUnsaved?: boolean; cancel?: () => void };

export const useTestRun = create<TestRun>(() => ({ results: {}, rehearsed: true }));

function basisOfFile(file: CallFile): string {
  return 'call' in file ? basisOf(file.call) + formatSavedCall(file.call) : file.problem;
}

/** Each file's last result, by path, and whether the file or the code has changed since. */
export function useResults(files: readonly CallFile[]): Map<string, CallResult & { isOld: boolean }> {
  const results = useTestRun((run) => run.results);
  useBasisOf();
  return new Map(
    files.flatMap((file) => {
      const result = results[file.path];
      return result ? [[file.path, { ...result, isOld: result.basis !== basisOfFile(file) }] as const] : [];
    }),
  );
}

/** Runs the saved calls as they are on disk now: all of them, or the one at `path`. */
export async function testSavedCalls(rehearse: boolean, path?: string): Promise<void> {
  if (useTestRun.getState().cancel) return;
  const unsaved = rehearse ? codeToRehearse() : {};
  const controller = new AbortController();
  useTestRun.setState(({ results, rehearsed }) => ({
    results: path !== undefined && rehearsed === rehearse ? omit(results, [path]) : {},
    rehearsed: rehearse,
    tookUnsaved: Object.keys(unsaved).length > 0,
    cancel: () => controller.abort(),
  }));
  try {
    const opened = await queryClient.fetchQuery(savedCallsQuery);
    if (!opened) return;
    const files = opened.files.filter((file) => path === undefined || file.path === path);
    const bases = new Map(files.map((file) => [file.path, basisOfFile(file)]));
    const cancellable: typeof call = (method, input) => call(method, input, { signal: controller.signal });
    const run = runSavedCalls(cancellable, opened.folder, files, { rehearse, unsaved });
    for await (const result of run)
      useTestRun.setState(({ results }) => ({
        results: { ...results, [result.path]: { ...result, basis: bases.get(result.path) ?? '' } },
      }));
  } catch (error) {
    notifyError(error);
  } finally {
    useTestRun.setState({ cancel: undefined });
    void invalidateAfterCall(rehearse);
  }
}
