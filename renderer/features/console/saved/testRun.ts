import { omit } from 'es-toolkit';
import { create } from 'zustand';
import type { SourcePlace } from '../../../../shared/call/outcome.ts';
import type { CallFile } from '../../../../shared/savedCalls/folder.ts';
import { formatSavedCall } from '../../../../shared/savedCalls/format.ts';
import { type CallResult, runSavedCalls } from '../../../../shared/savedCalls/run.ts';
import { codeToRehearse } from '../../../model/units/unsaved.ts';
import { call } from '../../../platform/api.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { queryClient } from '../../../platform/queryClient.ts';
import { takeBases, useBasisOf } from '../basis.ts';
import { crashPlaces } from '../crashPlaces.ts';
import { type Basis, outdatedBy } from '../outdated.ts';
import { invalidateAfterCall } from '../queries.ts';
import { savedCallsQuery } from './queries.ts';

/** `text` is the file as it ran. A file that could not be read has no basis. */
type Result = CallResult & { at: number; text: string; basis?: Basis; places: SourcePlace[] };

type TestRun = { results: Record<string, Result>; rehearsed: boolean; tookUnsaved?: boolean; cancel?: () => void };

export const useTestRun = create<TestRun>(() => ({ results: {}, rehearsed: true }));

function textOf(file: CallFile): string {
  return 'call' in file ? formatSavedCall(file.call) : file.problem;
}

/** Each file's last result, by path, and whether the file, the code or a rehearsal's data has changed since. */
export function useResults(files: readonly CallFile[]): Map<string, Result & { isOld: boolean }> {
  const { results, rehearsed } = useTestRun();
  const basisOf = useBasisOf(files.flatMap((file) => ('call' in file && results[file.path] ? file.call : [])));
  const isOld = (file: CallFile, { text, basis }: Result): boolean => {
    const cause = basis && 'call' in file && outdatedBy(basis, basisOf(file.call, rehearsed ? undefined : {}));
    return text !== textOf(file) || cause === 'call' || (cause === 'store' && rehearsed);
  };
  return new Map(
    files.flatMap((file) => {
      const result = results[file.path];
      return result ? [[file.path, { ...result, isOld: isOld(file, result) }] as const] : [];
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
    const calls = files.filter((file) => 'call' in file);
    const taken = await takeBases(
      calls.map((file) => file.call),
      unsaved,
    );
    const bases = new Map(calls.map((file, index) => [file.path, taken[index]]));
    const texts = new Map(files.map((file) => [file.path, textOf(file)]));
    const cancellable: typeof call = (method, input) => call(method, input, { signal: controller.signal });
    const run = runSavedCalls(cancellable, opened.folder, files, { rehearse, unsaved });
    for await (const result of run) {
      const [basis, text = ''] = [bases.get(result.path), texts.get(result.path)];
      const places = crashPlaces(result.failures.join('\n'), basis?.code ?? {});
      const kept = { ...result, at: Date.now(), text, basis, places };
      useTestRun.setState(({ results }) => ({ results: { ...results, [result.path]: kept } }));
    }
  } catch (error) {
    notifyError(error);
  } finally {
    useTestRun.setState({ cancel: undefined });
    void invalidateAfterCall(rehearse);
  }
}
