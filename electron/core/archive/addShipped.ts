import type { Input, Output } from '../../../shared/api/index.ts';
import { SHOP_TOOLS } from '../../../shared/archive/shopTools.ts';
import type { WithPhp } from '../php/pool.ts';
import type { Context } from '../store/context.ts';
import { compare, differencesOfTools } from './compare.ts';
import { transfer } from './transfer.ts';

/** Transfers the shipped tools and files that the store lacks. Whatever it has stays as it is, and is only counted. */
export async function addShipped(
  context: Context<WithPhp>,
  { tools, summary }: Required<Input<'archive.add'>>,
): Promise<Output<'archive.add'>> {
  const units = tools.map((tool) => SHOP_TOOLS[tool]);
  const own = differencesOfTools(await compare(context.store, 'shipped'), units);
  const absent = own.filter(({ kind, change }) => change === 'add' && (kind === 'tool' || kind === 'file'));
  const differing = own.length - absent.length;
  if (absent.length === 0) return { changeSetId: null, transferred: 0, differing };
  const ids = absent.map(({ id }) => id);
  return { ...(await transfer(context, { source: 'shipped', differences: ids, summary })), differing };
}
