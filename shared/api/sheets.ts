import { mapping, type SheetPreview, type SourceReport, sheetFile } from '../sheets/mapping.ts';
import { type MethodTable, returns } from './method.ts';

/** Both only read the file that is sent. `tools.run` takes the same file as `rowsSource`. */
export const sheetsApi = {
  'sheets.preview': {
    right: 'runTools',
    forAgents: true,
    input: sheetFile.extend(mapping.pick({ sheet: true, header: true }).shape),
    output: returns<SheetPreview>(),
  },
  'sheets.check': { right: 'runTools', input: sheetFile.extend(mapping.shape), output: returns<SourceReport>() },
} satisfies MethodTable;
