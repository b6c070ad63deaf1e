import { addressOf } from '../registry/registry.ts';
import { isLibrary, loadOrder } from '../units/manifest.ts';
import { phpKey } from '../units/outline.ts';
import { publishedAliases, type Unit } from '../units/unit.ts';
import { type Finding, finding } from './finding.ts';
import { inFile, type Linker } from './linker.ts';

export function isBroken(unit: Unit): boolean {
  return Boolean(unit.readProblem ?? unit.manifestProblem ?? unit.syntax);
}

function* checkFiles(unit: Unit, linker: Linker): Generator<Finding> {
  if (unit.readProblem) yield finding('unreadable', inFile(unit), { problem: unit.readProblem });
  if (unit.hasOtherEncoding) yield finding('notUtf8', inFile(unit));
  if (unit.manifestProblem) yield finding('badManifest', inFile(unit), { problem: unit.manifestProblem });
  if (unit.syntax) {
    const at = { line: unit.syntax.line, column: 1, length: 0 };
    yield finding('syntax', { ...inFile(unit), at }, { problem: unit.syntax.message });
  }
  for (const library of unit.manifest.includes) {
    if (!linker.units.has(library))
      yield finding('libraryMissing', inFile(unit), { library }, [{ kind: 'exclude', library }]);
  }
}

function* checkPublishing(unit: Unit): Generator<Finding> {
  const aliases = publishedAliases(unit);
  if (!isLibrary(unit.name) || aliases[0] === undefined) return;
  // The store's own libraries come with several, and its modules use them all.
  if (aliases.length > 1 && !unit.name.startsWith('melbis_'))
    yield finding('oneAliasOnly', inFile(unit), { aliases: aliases.join(', ') });
  if (unit.outline.isComplete && unit.outline.namespaces.length === 0) {
    const name = addressOf(unit.name);
    yield finding('namespaceMissing', inFile(unit), { alias: aliases[0] }, [{ kind: 'setNamespace', name }]);
  }
}

function* checkAliases(unit: Unit, loaded: readonly Unit[], linker: Linker): Generator<Finding> {
  for (const { name, alias, isFunction, at } of unit.outline.uses) {
    const library = linker.declaring(name, loaded);
    if (!alias || isFunction || !library || !isLibrary(library.name)) continue;
    const aliases = publishedAliases(library);
    const [published] = aliases;
    if (published === undefined || aliases.map(phpKey).includes(phpKey(alias))) continue;
    yield finding('aliasDiffers', { ...inFile(unit), at }, { library: library.name, published, alias }, [
      { kind: 'renameAlias', from: alias, to: published },
    ]);
  }
}

function refersTo(user: Unit, library: Unit): boolean {
  const { mentions, uses, isComplete } = user.outline;
  const isNamed = (key: string): boolean =>
    mentions.includes(key) || uses.some(({ name, alias }) => alias === null && phpKey(name) === key);
  // Global functions and constants are used without naming their library.
  const { namespaces, actsOnLoad } = library.outline;
  return !isComplete || actsOnLoad || namespaces.length === 0 || namespaces.some(({ name }) => isNamed(phpKey(name)));
}

function* checkIncludes(unit: Unit, loaded: readonly Unit[], linker: Linker): Generator<Finding> {
  for (const name of unit.manifest.includes) {
    const library = linker.units.get(name);
    if (!library || library === unit || refersTo(unit, library)) continue;
    const kept = new Set(
      loadOrder(unit.name, (file) =>
        (linker.units.get(file)?.manifest.includes ?? []).filter((other) => file !== unit.name || other !== name),
      ),
    );
    // It may be there for what it brings along, or for another library that calls it without including it.
    const isNeeded = loaded.some(
      (lost) => !kept.has(lost.name) && loaded.some((user) => kept.has(user.name) && refersTo(user, lost)),
    );
    if (!isNeeded) yield finding('unused', inFile(unit), { library: name }, [{ kind: 'exclude', library: name }]);
  }
}

/** What can be said of one file and its manifest, whether a tool's module or a library. */
export function* checkUnit(unit: Unit, linker: Linker): Generator<Finding> {
  const loaded = linker.loaded(unit.name);
  yield* checkFiles(unit, linker);
  yield* checkPublishing(unit);
  yield* checkAliases(unit, loaded, linker);
  yield* checkIncludes(unit, loaded, linker);
}
