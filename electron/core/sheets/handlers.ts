import type { sheetsApi } from '../../../shared/api/sheets.ts';
import type { Handlers } from '../store/context.ts';
import { inWorker } from './inWorker.ts';

export const sheetsHandlers: Handlers<typeof sheetsApi> = {
  'sheets.preview': (source, { signal }) => inWorker('preview', source, signal),
  'sheets.check': async (source, { signal }) => (await inWorker('rows', source, signal)).report,
};
