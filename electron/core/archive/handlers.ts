import { holds } from '../../../shared/access/rights.ts';
import type { archiveApi } from '../../../shared/api/archive.ts';
import type { WithPhp } from '../php/pool.ts';
import type { Handlers } from '../store/context.ts';

export const archiveHandlers: Handlers<typeof archiveApi, WithPhp> = {
  async 'archive.export'(_input, { store, signal, onProgress }) {
    const { exportTools } = await import('./exportTools.ts');
    return exportTools(store, { signal, onProgress });
  },
  async 'archive.compare'({ source }, { store, actor }) {
    const { compare } = await import('./compare.ts');
    const { origin, differences, warnings } = await compare(store, source);
    const seesCode = holds(actor, 'exportTools') || holds(actor, 'readModules');
    return { origin, warnings, differences: seesCode ? differences : differences.map(({ texts, ...rest }) => rest) };
  },
  async 'archive.transfer'(request, context) {
    const { transfer } = await import('./transfer.ts');
    return transfer(context, request);
  },
  async 'archive.add'(request, context) {
    const { addShipped } = await import('./addShipped.ts');
    return addShipped(context, request);
  },
};
