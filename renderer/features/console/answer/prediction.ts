import type { Changes } from '../../../../shared/writes/changes.ts';
import { describeChanges } from '../../changes/describe.ts';
import { t } from './messages.ts';

export function predictionOf(rehearsal: Changes): string {
  const changes = describeChanges(rehearsal);
  return changes ? t('wouldChange', { changes }) : t('wouldChangeNothing');
}
