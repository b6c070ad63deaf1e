import { Emitter, editor, languages, Range } from 'monaco-editor/editor';
import type { Signature } from '../../../../shared/check/tools.ts';
import { phpKey } from '../../../../shared/units/outline.ts';
import { scanPhp } from '../../../../shared/units/scanPhp.ts';
import { navigate } from '../../../model/navigation.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { useConsole } from '../../console/state.ts';
import { t } from '../messages.ts';
import { fileOf } from './models.ts';
import { commandsIn, UNITS } from './providers.ts';

const TRY_COMMAND = 'toolroom.try';
const FIELDS_COMMAND = 'toolroom.fields';

/** The registry's commands that have a function in this file, each with its line. */
function declaredCommands(model: editor.ITextModel): { command: Signature; line: number }[] {
  const commands = commandsIn(fileOf(model.uri));
  return scanPhp(model.getValue()).functions.flatMap(({ name, at }) => {
    const command = commands.find((one) => phpKey(one.name) === phpKey(name));
    return command ? { command, line: at.line } : [];
  });
}

function lensesOf(model: editor.ITextModel): languages.CodeLens[] {
  return declaredCommands(model).flatMap(({ command, line }) => {
    const range = new Range(line, 1, line, 1);
    const fields = t('fieldCount', { count: command.fields.length });
    const ids = [command.toolId, command.id];
    return [
      { range, command: { id: TRY_COMMAND, title: `$(play)\u00a0${t('try')}`, arguments: ids } },
      { range, command: { id: FIELDS_COMMAND, title: fields, arguments: ids } },
    ];
  });
}

/** By id, so that a command that is not saved yet is shown too, with the way to save it. */
function tryCommand(toolId: number, commandId: number): void {
  navigate({ toolId, commandId, isConsoleOpen: true });
  useConsole.setState({ tab: 'call' });
}

/** Opens in the console the command that the cursor is in. */
export function tryAtCursor(instance: editor.ICodeEditor): void {
  const [model, line = 1] = [instance.getModel(), instance.getPosition()?.lineNumber];
  const declared = model ? declaredCommands(model) : [];
  const { command } = declared.findLast((one) => one.line <= line) ?? declared[0] ?? {};
  if (command) tryCommand(command.toolId, command.id);
}

/** "Try" and a link to the fields, above each command. */
export function registerLenses(): void {
  const changes = new Emitter<languages.CodeLensProvider>();
  const provider: languages.CodeLensProvider = {
    onDidChange: changes.event,
    provideCodeLenses: (model) => ({ lenses: lensesOf(model) }),
  };
  languages.registerCodeLensProvider(UNITS, provider);
  // A check follows every change of the registry.
  useChecked.subscribe(() => changes.fire(provider));
  editor.registerCommand(TRY_COMMAND, (_services, toolId: number, commandId: number) => tryCommand(toolId, commandId));
  editor.registerCommand(FIELDS_COMMAND, (_services, toolId: number, commandId: number) =>
    navigate({ tab: 'commands', toolId, commandId }),
  );
}
