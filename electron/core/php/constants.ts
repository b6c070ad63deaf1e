import { partition } from 'es-toolkit';
import { remembered } from '../../../shared/util/remembered.ts';
import { configSecrets } from '../secrets/configSecrets.ts';
import type { StoreConfig } from '../store/config.ts';
import type { WorkerSetup } from './worker/protocol.ts';

const WITHHELD = /^(MELBIS_DB_(HOST_NAME|USER_NAME|USER_PASS|NAME)|TOOLROOM_.*)$/;

type Constants = WorkerSetup['constants'];

/**
 * What modules get of `config.json`. A worker starts with the `plain` ones. The shop's `own` may be keys, so they come
 * with each call, and only reviewed code gets their values.
 */
export const constantsOf = remembered((config: StoreConfig): { plain: Constants; own: Constants } => {
  const scalars = Object.entries(config).filter(([name, value]) => !WITHHELD.test(name) && typeof value !== 'object');
  const [plain, own] = partition(
    scalars,
    ([name, value]) => name.startsWith('MELBIS_') && configSecrets({ [name]: value } as StoreConfig).length === 0,
  );
  return { plain: Object.fromEntries(plain) as Constants, own: Object.fromEntries(own) as Constants };
});
