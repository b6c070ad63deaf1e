import { parseFieldType } from '../registry/fields.ts';
import { addressOf } from '../registry/registry.ts';
import { type PhpFunction, phpKey, qualifiedName, shortName } from '../units/outline.ts';
import type { Unit } from '../units/unit.ts';
import { type Finding, finding } from './finding.ts';
import { inFile, type Linker, respelling } from './linker.ts';
import type { Signature, Tool } from './tools.ts';
import { isBroken } from './unitRules.ts';

/** `Cmd` and then a new word, so that a helper such as `Cmdline` is not taken for a command. */
const COMMAND_FUNCTION = /^[Cc][Mm][Dd][^a-z]/;
const GIVEN_ARGUMENTS = 4;

function* checkReads(
  command: Signature,
  declared: PhpFunction,
  unit: Unit,
  loaded: readonly Unit[],
  linker: Linker,
): Generator<Finding> {
  const { params } = declared;
  if (!params || params.mayHoldAnyKey) return;
  const filled = params.passes.filter(({ callee, position }) =>
    linker.calledBy(loaded, { name: callee, written: shortName(callee) })?.byReference.includes(position),
  );
  if (filled.some(({ key }) => key === null)) return;
  const fields = command.fields.map(({ name, type }) => (parseFieldType(type)?.base === 'files' ? 'files' : name));
  const known = new Set([...fields, ...params.addedKeys, ...filled.map(({ key }) => key)]);
  for (const { key, at } of params.reads) {
    if (known.has(key)) continue;
    yield finding('fieldUndeclared', { ...inFile(unit), at }, { command: command.name, field: key }, [
      respelling(key, fields),
      { kind: 'declareField', commandId: command.id, name: key },
    ]);
  }
}

function* checkCommands(tool: Tool, unit: Unit, linker: Linker): Generator<Finding> {
  const loaded = linker.loaded(unit.name);
  // A function that another one calls may be given keys that the agent cannot send.
  const calledInside = new Set(
    unit.outline.calls
      .filter(({ name, within }) => phpKey(name) !== phpKey(within ?? ''))
      .map(({ name }) => phpKey(name)),
  );
  const functions = new Map(unit.outline.functions.map((one) => [phpKey(one.name), one]));
  const unmatched = new Map(functions);
  for (const command of tool.commands) {
    const own = functions.get(phpKey(command.name));
    unmatched.delete(phpKey(command.name));
    if (!own) {
      const isElsewhere = linker.functionIn(loaded, `${addressOf(unit.name)}\\${command.name}`);
      if (isElsewhere || unit.syntax) continue;
      yield finding('functionMissing', inFile(unit), { command: command.name }, [
        { kind: 'addFunction', name: command.name },
      ]);
    } else if (own.requiredArguments > GIVEN_ARGUMENTS) {
      const values = { command: command.name, number: String(own.requiredArguments) };
      yield finding('tooManyArguments', { ...inFile(unit), at: own.at }, values);
    } else if (!calledInside.has(phpKey(qualifiedName(own)))) yield* checkReads(command, own, unit, loaded, linker);
  }
  for (const declared of unit.outline.isComplete ? unmatched.values() : []) {
    if (!COMMAND_FUNCTION.test(declared.name) || calledInside.has(phpKey(qualifiedName(declared)))) continue;
    yield finding('notRegistered', { ...inFile(unit), at: declared.at }, { name: declared.name }, [
      { kind: 'registerCommand', toolId: tool.id, name: declared.name },
    ]);
  }
}

function* checkNamespace(unit: Unit): Generator<Finding> {
  const { namespaces, isComplete } = unit.outline;
  const expected = addressOf(unit.name);
  if (namespaces.some(({ name }) => phpKey(name) === phpKey(expected)) || (!isComplete && namespaces.length === 0))
    return;
  yield finding('wrongNamespace', { ...inFile(unit), at: namespaces[0]?.at }, { expected }, [
    { kind: 'setNamespace', name: expected },
  ]);
}

function* checkRedeclarations(unit: Unit, linker: Linker): Generator<Finding> {
  const homes = new Map<string, Unit>();
  for (const one of linker.loaded(unit.name)) {
    const declared = one.outline.functions.filter(({ isTopLevel }) => isTopLevel);
    // One is enough for each file: a copied library repeats them all.
    const repeated = declared.find((each) => homes.has(phpKey(qualifiedName(each))));
    if (repeated) {
      const name = qualifiedName(repeated);
      const values = { name, first: homes.get(phpKey(name))?.name ?? '', second: one.name };
      yield finding('declaredTwice', { ...inFile(unit), at: one === unit ? repeated.at : undefined }, values);
    }
    for (const each of declared) homes.set(phpKey(qualifiedName(each)), one);
  }
}

/** A tool's module against its commands and fields. */
export function* checkModule(tool: Tool, linker: Linker): Generator<Finding> {
  const unit = linker.units.get(tool.unit);
  if (!unit) {
    yield finding('moduleMissing', inFile({ name: tool.unit }), { file: tool.unit });
    return;
  }
  if (unit.readProblem) return;
  for (const library of linker.loaded(unit.name)) {
    const lacksLibrary = library.manifest.includes.some((name) => !linker.units.has(name));
    if (library !== unit && (isBroken(library) || lacksLibrary))
      yield finding('libraryBroken', inFile(unit), { library: library.name });
  }
  yield* checkNamespace(unit);
  yield* checkCommands(tool, unit, linker);
  yield* checkRedeclarations(unit, linker);
}
