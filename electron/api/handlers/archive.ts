import type { archiveApi } from '../../../shared/api/archive.ts';
import { holds } from '../../../shared/rights.ts';
import type { Handlers } from '../context.ts';

export const archiveHandlers: Handlers<typeof archiveApi> = {
  async 'archive.export'(_input, { store, signal, onProgress }) {
    const { exportTools } = await import('../../archive/exportTools.ts');
    return exportTools(store, { signal, onProgress });
  },
  async 'archive.compare'({ source }, { store, actor }) {
    const { compare } = await import('../../archive/compare.ts');
    const { origin, differences, warnings } = await compare(store, source);
    const seesCode = holds(actor, 'exportTools') || holds(actor, 'readModules');
    return { origin, warnings, differences: seesCode ? differences : differences.map(({ texts, ...rest }) => rest) };
  },
  async 'archive.transfer'(request, context) {
    const { transfer } = await import('../../archive/transfer.ts');
    return transfer(context, request);
  },
};
