import { editor, type IMarkdownString, languages, type Position, Range } from 'monaco-editor/editor';
import { type Signature, toolsOf } from '../../../../shared/check/tools.ts';
import { hasStorePrefix } from '../../../../shared/store/storeTable.ts';
import { currentRegistry } from '../../../model/draft/registry.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { openModule } from '../../../model/units/openModule.ts';
import { fileQuery, storeTablesQuery } from '../../../model/units/queries.ts';
import { useUnsaved } from '../../../model/units/unsaved.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { queryClient } from '../../../platform/queryClient.ts';
import { replaceText } from '../../../ui/monaco/monaco.ts';
import { includeLibraries } from '../editUnit.ts';
import { candidatesAt, symbolAt } from './candidates.ts';
import { fileOf, modelOf, UNIT_SCHEME } from './models.ts';
import type { CodeSymbol, FileContext } from './symbols.ts';

export const UNITS: languages.LanguageSelector = { language: 'php', scheme: UNIT_SCHEME };

const INCLUDE_COMMAND = 'toolroom.include';

const KINDS: Record<CodeSymbol['kind'], languages.CompletionItemKind> = {
  field: languages.CompletionItemKind.Field,
  method: languages.CompletionItemKind.Method,
  function: languages.CompletionItemKind.Function,
  library: languages.CompletionItemKind.Module,
  table: languages.CompletionItemKind.Struct,
  variable: languages.CompletionItemKind.Variable,
  column: languages.CompletionItemKind.Property,
};

export function commandsIn(file: string): Signature[] {
  return toolsOf(currentRegistry()).find((tool) => tool.unit === file)?.commands ?? [];
}

function contextOf(model: editor.ITextModel): FileContext {
  const file = fileOf(model.uri);
  const tables = queryClient.getQueryData(storeTablesQuery.queryKey)?.filter(hasStorePrefix) ?? [];
  return { file, commands: commandsIn(file), units: useChecked.getState().units, tables };
}

function rangeOf(model: editor.ITextModel, start: number, end: number): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

function symbolUnder(model: editor.ITextModel, position: Position): ReturnType<typeof symbolAt> {
  return symbolAt(model.getValue(), model.getOffsetAt(position), contextOf(model));
}

/** Descriptions are people's text, so no character of theirs may act as Markdown. */
function plainText(text: string): IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replaceAll('\n', '  \n') };
}

function complete(model: editor.ITextModel, position: Position): languages.CompletionList {
  const offset = model.getOffsetAt(position);
  const { typed, symbols } = candidatesAt(model.getValue(), offset, contextOf(model));
  const range = rangeOf(model, offset - typed, offset);
  const suggestions = symbols.map(({ name, kind, detail, about, insert = name, include }, index) => ({
    label: { label: name, description: detail.startsWith(`${name}(`) ? detail.slice(name.length) : detail },
    kind: KINDS[kind],
    documentation: about,
    insertText: insert,
    sortText: String(index).padStart(5, '0'),
    range,
    command: include
      ? { id: INCLUDE_COMMAND, title: '', arguments: [fileOf(model.uri), include] }
      : /[\\>]$/.test(insert)
        ? { id: 'editor.action.triggerSuggest', title: '' }
        : undefined,
  }));
  return { suggestions };
}

function hover(model: editor.ITextModel, position: Position): languages.Hover | undefined {
  const found = symbolUnder(model, position);
  if (!found?.symbol.detail) return undefined;
  const { detail, about } = found.symbol;
  const code = { value: `~~~text\n${detail.replace(/\s+/g, ' ').replace(/^~/, ' \\~')}\n~~~` };
  return { range: rangeOf(model, found.start, found.end), contents: [code, plainText(about)] };
}

async function define(model: editor.ITextModel, position: Position): Promise<languages.Location | undefined> {
  const { name = '', definition } = symbolUnder(model, position)?.symbol ?? {};
  if (!definition) return undefined;
  const { file, line, column } = definition;
  const text = useUnsaved.getState().files[file]?.text ?? (await queryClient.fetchQuery(fileQuery(file))) ?? '';
  // Monaco previews a definition from its file's model.
  const target = modelOf(file, text);
  if (!target.isAttachedToEditor()) replaceText(target, text);
  return { uri: target.uri, range: new Range(line, column, line, column + name.length) };
}

/** Completion, hover and go to definition for modules and libraries. */
export function registerNavigation(): void {
  languages.registerCompletionItemProvider(UNITS, {
    triggerCharacters: ["'", '"', '[', '>', '\\', '_', '.', '$'],
    provideCompletionItems: complete,
  });
  languages.registerHoverProvider(UNITS, { provideHover: hover });
  languages.registerDefinitionProvider(UNITS, { provideDefinition: define });
  editor.registerCommand(INCLUDE_COMMAND, (_services, file: string, library: string) =>
    includeLibraries(file, [library]).catch(notifyError),
  );
  editor.registerEditorOpener({
    openCodeEditor(_source, uri, place) {
      if (uri.scheme !== UNIT_SCHEME) return false;
      const start = Range.isIRange(place) ? Range.getStartPosition(place) : place;
      openModule(fileOf(uri), start?.lineNumber, start?.column);
      return true;
    },
  });
}
