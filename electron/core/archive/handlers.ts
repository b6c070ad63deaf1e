import { holds } from '../../../shared/access/rights.ts';
import type { archiveApi } from '../../../shared/api/archive.ts';
import type { WithPhp } from '../php/pool.ts';
import type { Handlers } from '../store/context.ts';

export const archiveHandlers: Handlers<typeof archiveApi, WithPhp> = {
  async 'archive.export'({ units }, { store, signal, onProgress }) {
    const { exportTools } = await import('./exportTools.ts');
    return exportTools(store, units, { signal, onProgress });
  },
  async 'archive.exportFolder'({ units }, { store, signal, onProgress }) {
    const { exportFolder } = await import('./exportTools.ts');
    return exportFolder(store, units, { signal, onProgress });
  },
  async 'archive.compare'({ source, units }, { store, actor }) {
    const { compare, differencesOfTools } = await import('./compare.ts');
    const compared = await compare(store, source);
    const { origin, partial, warnings } = compared;
    const differences = units.length > 0 ? differencesOfTools(compared, units) : compared.differences;
    const seesCode = holds(actor, 'exportTools') || holds(actor, 'readModules');
    return {
      origin,
      partial,
      warnings,
      differences: seesCode ? differences : differences.map(({ texts, ...rest }) => rest),
    };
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
