import { OWNER_ID } from '../../../shared/access/rights.ts';
import type { storefrontApi } from '../../../shared/api/storefront.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Handlers } from '../store/context.ts';
import { setStorefront, storefrontStatus } from './status.ts';

export const storefrontHandlers: Handlers<typeof storefrontApi> = {
  'storefront.get': (_input, { store }) => storefrontStatus(store),
  async 'storefront.set'({ setting }, { store, actor, caller }) {
    if (actor.id !== OWNER_ID && !caller.isDirect)
      throw new Refusal('denied', {
        en: "Only the owner names the storefront's address. Ask them.",
        ru: 'Адрес витрины задаёт только владелец. Обратитесь к нему.',
        uk: 'Адресу вітрини задає лише власник. Зверніться до нього.',
      });
    return setStorefront(store, setting);
  },
};
