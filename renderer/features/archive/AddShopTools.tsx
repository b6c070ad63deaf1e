import { Box, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { PackagePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { SHOP_TOOL_NAMES, SHOP_TOOLS, type ShopTool } from '../../../shared/archive/shopTools.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { useRight, useSession } from '../../model/session.ts';
import { storeTablesQuery } from '../../model/units/queries.ts';
import { lazyView } from '../../ui/lazyView.tsx';
import { t } from './messages.ts';
import { addShopTools, refreshAfterTransfer } from './queries.ts';

const GrantOffer = lazyView(async () => (await import('./GrantOffer.tsx')).GrantOffer);

const TABLE_OF: Record<ShopTool, string> = { orders: 'orders_version', products: 'topic_store' };

/** The tools that this store lacks and has the tables for, if this person may add them. */
function useAddable(): ShopTool[] {
  const nodes = useQuery(registryQuery).data?.nodes;
  const { isLiveFolder } = useSession().store;
  const [maySaveModules, readOnlyReason] = [useRight('saveModules'), useReadOnlyReason()];
  const lacking = SHOP_TOOL_NAMES.filter((tool) => nodes?.every(({ unit }) => unit.toLowerCase() !== SHOP_TOOLS[tool]));
  const enabled = isLiveFolder && maySaveModules && readOnlyReason === null && lacking.length > 0;
  const { data: tables } = useQuery({ ...storeTablesQuery, enabled });
  return lacking.filter((tool) => enabled && tables?.some(({ name }) => name === TABLE_OF[tool]));
}

/** One button that adds Orders and Products, and then offers to grant them. */
export function AddShopTools(): ReactNode {
  const addable = useAddable();
  const label = t(`add.${addable.length === 1 && addable[0] ? addable[0] : 'both'}`);
  const add = useMutation({
    mutationFn: (tools: ShopTool[]) => addShopTools({ tools, summary: label }),
    onSettled: refreshAfterTransfer,
  });
  return (
    <>
      {addable.length > 0 && (
        <Box sx={{ flex: 'none', p: 1, borderTop: 1, borderColor: 'divider' }}>
          <Button
            fullWidth
            variant="outlined"
            title={t('addHint')}
            startIcon={<PackagePlus />}
            loading={add.isPending}
            onClick={() => add.mutate(addable)}
            sx={{ height: 'auto', py: 0.75, lineHeight: 1.25, textAlign: 'left', whiteSpace: 'normal' }}
          >
            {label}
          </Button>
        </Box>
      )}
      {add.isSuccess && <GrantOffer tools={add.variables} onClose={add.reset} />}
    </>
  );
}
