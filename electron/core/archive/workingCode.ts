import type { FileChange } from '../../../shared/registry/changeSet.ts';
import { loadOrder, manifestNameOf, moduleNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { type PhpCall, phpKey, qualifiedName, shortName } from '../../../shared/units/outline.ts';
import { joinWordings, messageOf, Refusal, untranslated, type Wording } from '../../../shared/util/refusal.ts';
import type { WithPhp } from '../php/pool.ts';
import { listUnitFiles, looseText } from '../unitFiles/unitFiles.ts';
import { outlinePhp } from '../units/php/outline.ts';
import { includesIn, StoreFiles } from './storeFiles.ts';
import { say } from './wordings.ts';

/** The texts of `units/` by file name, in one state. */
type UnitTexts = Map<string, string>;

const NAMED_CAUSES = 20;

function isModule(name: string): boolean {
  return name.endsWith('.php');
}

function loadedBy(module: string, units: UnitTexts): string[] {
  return loadOrder(module, (name) => includesIn(units.get(manifestNameOf(name)) ?? '') ?? []);
}

/** Which of these files declares each function, by the function's key. */
function declarations(files: readonly string[], units: UnitTexts): Map<string, string> {
  return new Map(
    files.flatMap((file) => {
      const text = units.get(file);
      return text === undefined
        ? []
        : outlinePhp(text).functions.map((one) => [phpKey(qualifiedName(one)), file] as const);
    }),
  );
}

/** A bare name falls back to the global namespace. */
function declarerOf(call: PhpCall, declared: Map<string, string>): string | undefined {
  return (
    declared.get(phpKey(call.name)) ?? (call.written.includes('\\') ? undefined : declared.get(phpKey(call.written)))
  );
}

/** Callers are sought in all of `units/`: the storefront's modules use the same libraries. */
function lostFunctions(changed: readonly string[], before: UnitTexts, after: UnitTexts): Wording[] {
  const replaced = changed.filter((file) => isModule(file) && before.has(file));
  const lost = declarations(replaced, before);
  if (lost.size === 0) return [];
  for (const key of declarations(changed.filter(isModule), after).keys()) lost.delete(key);
  const names = [...lost.keys()].map(shortName);
  return [...after].flatMap(([module, text]) => {
    const lowerCase = text.toLowerCase();
    if (!isModule(module) || !names.some((name) => lowerCase.includes(name))) return [];
    return outlinePhp(text).calls.flatMap((call) => {
      const library = declarerOf(call, lost);
      return library && library !== module
        ? [say.losesFunction(library, shortName(call.name), module, call.at.line)]
        : [];
    });
  });
}

function lostLibraries(before: UnitTexts, after: UnitTexts): Wording[] {
  return [...after.keys()]
    .filter(isModule)
    .flatMap((module) =>
      (includesIn(after.get(manifestNameOf(module)) ?? '') ?? [])
        .filter((library) => before.has(library) && !after.has(library))
        .map((library) => say.removesLibrary(library, module)),
    );
}

/** What a module has in the archive but would lack here, because only a part of the files was chosen. */
function leftBehind(changed: readonly string[], before: UnitTexts, after: UnitTexts, archive: UnitTexts): Wording[] {
  const modules = new Set(changed.map(moduleNameOf));
  return [...modules].flatMap((module) => {
    const text = after.get(module);
    if (text === undefined) return [];
    const loaded = loadedBy(module, after);
    const absent = loaded.filter((library) => !after.has(library) && archive.has(library));
    if (absent.length > 0) return absent.map((library) => say.libraryNotChosen(module, library));
    const available = declarations(loaded, after);
    const expected = new Map([before, archive].flatMap((units) => [...declarations(loadedBy(module, units), units)]));
    return outlinePhp(text).calls.flatMap((call) => {
      const library = declarerOf(call, expected);
      if (!library || declarerOf(call, available)) return [];
      const needed = loaded.includes(library) ? untranslated(`units/${library}`) : say.manifestWith(library);
      return [say.callNeeds(module, call.written, needed)];
    });
  });
}

async function syntaxProblem({ php }: WithPhp, name: string, text: string): Promise<string | undefined> {
  if (isModule(name)) {
    const problem = await php.lint(text);
    return problem ? `line ${problem.line}: ${problem.message}` : undefined;
  }
  try {
    parseManifest(text, name);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function brokenReplacements(app: WithPhp, changes: readonly FileChange[]): Promise<Wording[]> {
  const causes: Wording[] = [];
  for (const { name, before, after } of changes) {
    if (before === null || after === null) continue;
    const problem = await syntaxProblem(app, name, after);
    if (problem && !(await syntaxProblem(app, name, before))) causes.push(say.doesNotParse(name, problem));
  }
  return causes;
}

function refuse(causes: readonly Wording[], advice: Wording): void {
  const distinct = [...new Map(causes.map((cause) => [cause.en, cause])).values()];
  if (distinct.length === 0) return;
  const lines = distinct.slice(0, NAMED_CAUSES).map((cause) => joinWordings([untranslated('-'), cause], ' '));
  if (distinct.length > lines.length) lines.push(say.andMore(distinct.length - lines.length));
  throw new Refusal('invalid', joinWordings([say.wouldBreak, ...lines, advice], '\n'));
}

/** Refuses file changes that would break code which works now, or bring a module without what it needs. */
export async function requireWorkingCode(
  app: WithPhp,
  changes: readonly FileChange[],
  archiveUnits: Map<string, Uint8Array>,
  isEveryFile: boolean,
): Promise<void> {
  if (changes.length === 0) return;
  refuse(await brokenReplacements(app, changes), say.leaveFilesOut);

  const before: UnitTexts = new Map();
  const storeFiles = new StoreFiles(app.store);
  for (const name of await listUnitFiles(app.store)) {
    const bytes = await storeFiles.read(name);
    if (bytes) before.set(name, looseText(bytes));
  }
  const after = new Map(before);
  for (const change of changes) {
    if (change.after === null) after.delete(change.name);
    else after.set(change.name, change.after);
  }
  const changed = changes.map(({ name }) => name);
  refuse([...lostFunctions(changed, before, after), ...lostLibraries(before, after)], say.leaveLibraryOut);
  if (isEveryFile) return;
  const archive = new Map([...archiveUnits].map(([name, bytes]) => [name, looseText(bytes)]));
  refuse(leftBehind(changed, before, after, archive), say.chooseFilesToo);
}
