import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import type { Mapping, SheetFile } from '../../../../shared/sheets/mapping.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { knownMapping } from '../sheet/knownMappings.ts';
import { MappingDialog, type SheetQuestion } from '../sheet/MappingDialog.tsx';
import { t } from '../sheet/messages.ts';
import { checkSheet, previewSheet } from '../sheet/queries.ts';
import { keepRowFile, keepSheet, readWithin, sheetScope } from './files.ts';
import type { RowFile } from './form.ts';
import { formOf } from './forms.ts';
import { readKeptFile } from './keptFiles.ts';

type RowFileActions = {
  load(file: File): void;
  changeColumns(file: RowFile): void;
  isReading: boolean;
  dialog: ReactNode;
};

async function isJson(file: File): Promise<boolean> {
  return /\.(nd)?jsonl?$/i.test(file.name) || /^\s*(\{|\[\s*[{\]])/.test(await file.slice(0, 1000).text());
}

/** Takes a file for a `jsonl` field. A spreadsheet's columns are asked for, unless its header is known. */
export function useRowFile(formKey: string, field: DeclaredField, onKept: (file: RowFile) => void): RowFileActions {
  const [question, setQuestion] = useState<SheetQuestion>();
  const scope = sheetScope(formKey, field.name);
  const keep = async ({ file, found }: SheetQuestion, mapping: Mapping, rows: number): Promise<void> => {
    onKept(await keepSheet(scope, file, found, mapping, rows));
    setQuestion(undefined);
  };
  const takeSheet = async (file: SheetFile): Promise<void> => {
    const found = await previewSheet(file);
    const known = knownMapping(scope, found);
    // Lists without a header cannot be told apart.
    const report = known && found.header > 0 ? await checkSheet(file, known).catch(() => undefined) : undefined;
    if (known && report?.rows) return keep({ file, found }, known, report.rows);
    const held = formOf(formKey).rowFiles[field.name]?.mapping;
    setQuestion({
      file,
      found,
      earlier: known ?? (held && { columns: held.columns, numbers: held.numbers, dates: held.dates }),
    });
  };
  const load = async (file: File): Promise<void> => {
    if (await isJson(file)) return onKept(await keepRowFile(file));
    const other = Object.entries(formOf(formKey).rowFiles).find(
      ([name, { mapping }]) => mapping && name !== field.name,
    );
    if (other) throw new Refusal('invalid', t('oneSheet', { name: other[0] }));
    await takeSheet({ name: file.name, content: await readWithin(file, limits.sheetBytes) });
  };
  const changeColumns = async (kept: RowFile): Promise<void> => {
    const file = { name: kept.name, content: await readKeptFile(kept) };
    setQuestion({ file, found: await previewSheet(file), earlier: kept.mapping });
  };
  const { mutate, isPending } = useMutation({ mutationFn: (work: () => Promise<void>) => work() });
  return {
    load: (file) => mutate(() => load(file)),
    changeColumns: (kept) => mutate(() => changeColumns(kept)),
    isReading: isPending,
    dialog: question && (
      <MappingDialog
        {...question}
        description={field.descr}
        onDone={(mapping, rows) => keep(question, mapping, rows).catch(notifyError)}
        onClose={() => setQuestion(undefined)}
      />
    ),
  };
}
