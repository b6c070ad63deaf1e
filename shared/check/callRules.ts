import { groupBy } from '../registry/tree.ts';
import { melbisMethods } from '../units/melbisMethods.ts';
import { namespaceOf, type PhpCall, phpKey, qualifiedName, shortName } from '../units/outline.ts';
import type { Unit } from '../units/unit.ts';
import { type Finding, finding } from './finding.ts';
import { inFile, type Linker, respelling } from './linker.ts';

const methodNames = Object.keys(melbisMethods);
const methodKeys = new Set(methodNames.map(phpKey));

/** The keys of the functions that these modules call by name, themselves or through others. */
export function functionsReached(modules: readonly Unit[], linker: Linker): Set<string> {
  const units = new Set(modules.flatMap(({ name }) => linker.loaded(name)));
  const callsByCaller = groupBy(
    [...units].flatMap(({ outline }) => outline.calls),
    (call) => phpKey(call.within ?? ''),
  );
  const reached = new Set(modules.flatMap(({ outline }) => outline.functions.map((one) => phpKey(qualifiedName(one)))));
  for (const caller of reached)
    for (const { name, written } of callsByCaller.get(caller) ?? []) reached.add(phpKey(name)).add(phpKey(written));
  return reached;
}

/** A name without a namespace, which is not one of PHP's own. */
function checkBareCall(call: PhpCall, unit: Unit, loaded: readonly Unit[], linker: Linker): Finding | undefined {
  const { written: name, at } = call;
  if (loaded.some(({ outline }) => !outline.isComplete || outline.findsFunctionsItself)) return undefined;
  // A library may count on the module to load a file of global functions.
  const home = [...linker.units.values()].find((one) => linker.calledBy([one], call));
  const library = home?.name;
  if (library) return finding('undeclared', { ...inFile(unit), at }, { library }, [{ kind: 'include', library }]);
  const own = unit.outline.functions.map((one) => one.name);
  const use = unit.outline.uses.find((one) => !one.isFunction && linker.functionIn(loaded, `${one.name}\\${name}`));
  return finding('undefinedFunction', { ...inFile(unit), at }, { name }, [
    use ? { kind: 'respell', from: name, to: `${use.alias ?? shortName(use.name)}\\${name}` } : respelling(name, own),
  ]);
}

function checkCall(call: PhpCall, unit: Unit, loaded: readonly Unit[], linker: Linker): Finding | undefined {
  const subject = { ...inFile(unit), at: call.at };
  const called = linker.calledBy(loaded, call);
  if (called) {
    if (call.given === null || call.given >= called.requiredArguments) return undefined;
    return finding('tooFewArguments', subject, { name: call.written, signature: called.signature });
  }
  const isImported = unit.outline.uses.some((use) => use.isFunction && use.name === call.name);
  const namespace = namespaceOf(call.name);
  if (namespace === '' || (namespaceOf(call.written) === '' && !isImported))
    return checkBareCall(call, unit, loaded, linker);
  const home = linker.declaring(namespace, loaded);
  if (!home) {
    const alias = namespaceOf(call.written);
    const library = linker.publishing(alias);
    const declared = library?.outline.namespaces[0]?.name;
    return finding('unknownAlias', subject, { name: call.written }, [
      library && declared !== undefined && { kind: 'use', library: library.name, namespace: declared, alias },
    ]);
  }
  if (linker.functionIn([home], call.name))
    return finding('undeclared', subject, { library: home.name }, [{ kind: 'include', library: home.name }]);
  if (!home.outline.isComplete || home.outline.findsFunctionsItself) return undefined;
  const name = shortName(call.name);
  const known = home.outline.functions.map((one) => one.name);
  return finding('unknownFunction', subject, { library: home.name, name }, [respelling(name, known)]);
}

/** A file's calls against what they call. With `reached`, only those made inside these functions. */
export function* checkCalls(unit: Unit, linker: Linker, reached?: ReadonlySet<string>): Generator<Finding> {
  const matters = ({ within }: PhpCall): boolean => !reached || (within !== null && reached.has(phpKey(within)));
  for (const { name, at } of unit.outline.methodCalls.filter(matters)) {
    if (!methodKeys.has(phpKey(name)))
      yield finding('unknownMethod', { ...inFile(unit), at }, { name }, [respelling(name, methodNames)]);
  }
  const loaded = linker.loaded(unit.name);
  // A library that is missing or cannot be read may well hold what is called, and is reported by itself.
  const isUnknowable = loaded.some(
    (one) =>
      one.readProblem ?? one.manifestProblem ?? one.manifest.includes.some((library) => !linker.units.has(library)),
  );
  const loadsMore = loaded.some(({ outline }) => outline.methodCalls.some(({ name }) => /^Unit(Inc|Run)$/i.test(name)));
  if (isUnknowable || loadsMore || unit.outline.findsFunctionsItself) return;
  const undeclared = new Set<string | undefined>();
  for (const call of unit.outline.calls.filter(matters)) {
    const found = checkCall(call, unit, loaded, linker);
    if (!found || (found.code === 'undeclared' && undeclared.has(found.values.library))) continue;
    if (found.code === 'undeclared') undeclared.add(found.values.library);
    yield found;
  }
}
