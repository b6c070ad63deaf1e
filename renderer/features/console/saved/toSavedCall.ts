import { omit } from 'es-toolkit';
import type { CallRequest } from '../../../../shared/api/tools.ts';
import type { Outcome } from '../../../../shared/call/outcome.ts';
import { changesOf } from '../../../../shared/savedCalls/expectations.ts';
import { type Expectation, fileStem, type SavedCall } from '../../../../shared/savedCalls/format.ts';
import { writeExact } from '../../../../shared/util/exactJson.ts';
import { MASK, maskJson, maskSecrets } from '../../../../shared/util/secrets.ts';
import { objectIn } from '../form/entries.ts';

export function isMasked(value: unknown): boolean {
  return writeExact(value).includes(MASK);
}

/** All that could be expected of the same call next time. After a crash, that is only that it should succeed. */
export function possibleExpectations(params: string, outcome: Outcome): Expectation {
  if (outcome.kind === 'crash' || outcome.verdict === 'not_rehearsable' || outcome.verdict === 'changed_since')
    return { result: true };
  return {
    result: outcome.result,
    // It is matched as a part, so the part before any secret will do.
    message: maskSecrets(params, outcome.message).reason.split(MASK)[0],
    detail: objectIn(maskJson(outcome.detail)),
    rows:
      outcome.tables.length > 0 ? Object.fromEntries(outcome.tables.map(({ name, rows }) => [name, rows])) : undefined,
    changes: outcome.rehearsal && changesOf(outcome.rehearsal),
  };
}

/** Undefined where the fields that were sent are no JSON object. Its files go into a folder beside the call. */
export function toSavedCall(
  request: CallRequest,
  name: string,
  as: string | undefined,
  expect: Expectation,
): SavedCall | undefined {
  const params = objectIn(maskJson(request.params));
  const pathOf = (fileName: string): string =>
    `${fileStem(name)}.files/${fileName.replace(/[^\p{L}\p{N}._-]+/gu, '-')}`;
  const files = request.files.map(({ entry }, index) => ({
    file: pathOf(`${index + 1}-${entry.real_name}`),
    ...omit(entry, ['file']),
  }));
  const { unit, command, rowsSource } = request;
  const rows_source = rowsSource && { file: pathOf(rowsSource.name), ...omit(rowsSource, ['name', 'content']) };
  return (
    params && { name, unit, command, as, params, rows_source, files: files.length > 0 ? files : undefined, expect }
  );
}
