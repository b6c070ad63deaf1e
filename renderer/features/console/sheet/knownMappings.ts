import { foldHeader } from '../../../../shared/sheets/headers.ts';
import type { Mapping, SheetPreview } from '../../../../shared/sheets/mapping.ts';
import { persisted } from '../../../platform/persisted.ts';

const MOST_KNOWN = 200;

const useKnown = persisted<{ known: [header: string, Mapping][] }>('console-mappings', { known: [] });

/** `field` names a field of one command. A supplier is known by the header that Toolroom finds by itself. */
function headerOf(field: string, found: SheetPreview): string {
  return [field, ...found.columns.map(foldHeader)].join('\n');
}

export function knownMapping(field: string, found: SheetPreview): Mapping | undefined {
  const [, mapping] = useKnown.getState().known.find(([header]) => header === headerOf(field, found)) ?? [];
  return mapping && { ...mapping, sheet: mapping.sheet ?? found.sheet };
}

export function rememberMapping(field: string, found: SheetPreview, mapping: Mapping): void {
  const header = headerOf(field, found);
  // A sheet is often named after its date, so its name is kept only where the person chose another.
  const kept = { ...mapping, sheet: mapping.sheet === found.sheet ? undefined : mapping.sheet };
  useKnown.setState(({ known }) => ({
    known: [[header, kept] as [string, Mapping], ...known.filter(([other]) => other !== header)].slice(0, MOST_KNOWN),
  }));
}
