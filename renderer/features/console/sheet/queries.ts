import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import type { Mapping, SheetFile, SheetPreview, SourceReport } from '../../../../shared/sheets/mapping.ts';
import { call } from '../../../platform/api.ts';

export type Place = Pick<Mapping, 'sheet' | 'header'>;

const ofOneFile = { staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000, retry: false };

export function previewSheet(file: SheetFile): Promise<SheetPreview> {
  return call('sheets.preview', file);
}

export function checkSheet(file: SheetFile, mapping: Mapping): Promise<SourceReport> {
  return call('sheets.check', { ...file, ...mapping });
}

/** Both hooks are for a component that keeps one file for its whole life. */
export function usePreview(file: SheetFile, found: SheetPreview, place: Place): UseQueryResult<SheetPreview> {
  const isAsFound = place.sheet === found.sheet && (place.header ?? found.header) === found.header;
  return useQuery({
    ...ofOneFile,
    queryKey: ['sheetPreview', useId(), place],
    queryFn: ({ signal }) => (isAsFound ? found : call('sheets.preview', { ...file, ...place }, { signal })),
    placeholderData: keepPreviousData,
  });
}

export function useCheck(file: SheetFile, mapping: Mapping | undefined): UseQueryResult<SourceReport> {
  return useQuery({
    ...ofOneFile,
    queryKey: ['sheetCheck', useId(), mapping],
    queryFn: mapping ? ({ signal }) => call('sheets.check', { ...file, ...mapping }, { signal }) : skipToken,
  });
}
