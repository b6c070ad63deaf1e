import { expect, test } from 'vitest';
import { writeExact } from '../../../../shared/util/exactJson.ts';
import { NO_CHANGES } from '../../../../shared/writes/changes.ts';
import { objectIn } from '../form/entries.ts';
import { detailKeys, detailOf, isLikelyToRepeat } from './detailKeys.ts';

const detail =
  '{"id":7,"total":10.50,"paid":1,"pass":"•••","order":{"version_id":3,"lines":[1,2],"at":"2026-03-01 10:00:00"}}';

function expectedAfter(added: number) {
  const rehearsal = { ...NO_CHANGES, tables: [{ table: 'orders', added, changed: 0, removed: 0 }] };
  const keys = detailKeys(objectIn(detail) ?? {});
  return writeExact(detailOf(keys.filter((key) => isLikelyToRepeat(key, { rehearsal }))));
}

test('a saved call expects each value of detail, but for secrets, times and the ids of new rows', () => {
  expect(expectedAfter(1)).toBe('{"total":10.50,"paid":1,"order":{"lines":[1,2]}}');
  expect(expectedAfter(0)).toBe('{"id":7,"total":10.50,"paid":1,"order":{"version_id":3,"lines":[1,2]}}');
});
