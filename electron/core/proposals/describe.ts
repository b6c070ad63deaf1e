import { mapValues } from 'es-toolkit';
import type { Proposal } from '../../../shared/api/proposals.ts';
import { functionsReached } from '../../../shared/check/callRules.ts';
import { check } from '../../../shared/check/check.ts';
import type { Finding } from '../../../shared/check/finding.ts';
import { hostsOf } from '../../../shared/check/hostRules.ts';
import { Linker } from '../../../shared/check/linker.ts';
import { rowOf } from '../../../shared/registry/changeSet.ts';
import { addressOf, type CatalogNode, isTool } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { manifestNameOf, moduleNameOf } from '../../../shared/units/manifest.ts';
import { phpKey, qualifiedName } from '../../../shared/units/outline.ts';
import { manifestStateOf, type Unit } from '../../../shared/units/unit.ts';
import type { AllowedHost } from '../../../shared/web/hosts.ts';
import type { WithPhp } from '../php/pool.ts';
import { readSchema } from '../schema/schema.ts';
import { listUnitFiles, readUnitContent } from '../unitFiles/unitFiles.ts';
import { analyse } from '../units/analyse.ts';
import { readUnits } from '../units/readUnits.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import type { Plan } from './plan.ts';

const NAMED_TABLE = /\{DBNICK\}_(\w+)/g;

function changeOf({ before, after }: { before: unknown; after: unknown }): 'added' | 'changed' | 'removed' {
  return before === null ? 'added' : after === null ? 'removed' : 'changed';
}

/** The tools whose signature or own files change. */
function toolsIn({ before, after, rows, files }: Plan): CatalogNode[] {
  const commandIds = new Set(
    rows.flatMap((change) =>
      change.table === 'fields' ? Number(rowOf(change).commandId) : change.table === 'commands' ? rowOf(change).id : [],
    ),
  );
  const toolIds = new Set([
    ...rows.flatMap((change) => (change.table === 'nodes' ? rowOf(change).id : [])),
    ...[...before.commands, ...after.commands].flatMap(({ id, toolId }) => (commandIds.has(id) ? toolId : [])),
  ]);
  const names = new Set(files.map(({ name }) => moduleNameOf(name)));
  const nodes = new Map([...before.nodes, ...after.nodes].map((node) => [node.id, node]));
  return [...nodes.values()].filter((node) => isTool(node) && (toolIds.has(node.id) || names.has(node.unit)));
}

function describeTool(
  { before, after, rows }: Plan,
  { id, unit, name, descr }: CatalogNode,
): Proposal['tools'][number] {
  const [was, is] = [before, after].map((registry) => registry.nodes.some((node) => node.id === id) || null);
  const commands = new Map(
    [before, after].flatMap((registry) => childrenOf(registry, 'commands', id)).map((row) => [row.id, row]),
  );
  return {
    unit: addressOf(unit),
    name,
    descr,
    change: changeOf({ before: was, after: is }),
    commands: [...commands.values()].map((command) => {
      const own = rows.find((change) => change.table === 'commands' && rowOf(change).id === command.id);
      const hasOtherFields = rows.some((change) => change.table === 'fields' && rowOf(change).commandId === command.id);
      return {
        name: command.name,
        descr: command.descr,
        change: own ? changeOf(own) : hasOtherFields ? 'changed' : undefined,
        isGranted: after.grants.some(({ commandId }) => commandId === command.id),
      };
    }),
  };
}

/** These modules and all that they load, as they would be after the change, each with its code. */
async function unitsAfter(
  services: WithPhp,
  { files }: Plan,
  modules: readonly string[],
): Promise<Map<string, Unit & { code: string }>> {
  const present = new Set(await listUnitFiles(services.store));
  const textOf = async (name: string): Promise<string | null> => {
    const changed = files.find((file) => file.name === name);
    return changed ? changed.after : present.has(name) ? readUnitContent(services.store, name) : null;
  };
  const units = new Map<string, Unit & { code: string }>();
  const wanted = new Set(modules);
  for (const name of wanted) {
    const code = await textOf(name);
    if (code === null) continue;
    const isChanged = files.some((file) => file.name === name);
    const [saved] = isChanged ? [] : await readUnits(services, [name]);
    const unit = {
      ...(saved ?? { name, readProblem: null, ...(await analyse(services.php, code)) }),
      ...manifestStateOf(name, await textOf(manifestNameOf(name))),
    };
    units.set(name, { ...unit, code });
    for (const library of unit.manifest.includes) wanted.add(library);
  }
  return units;
}

/** The hosts that the changed tools name, and those allowed to any tool that loads a changed library. */
async function hostsIn(services: WithPhp, plan: Plan, changed: readonly CatalogNode[]): Promise<Proposal['hosts']> {
  const allowed = await readAllowedHosts(services.store.own);
  const linesOf = (tool: CatalogNode): AllowedHost[] => allowed.filter(({ unit }) => unit === addressOf(tool.unit));
  const tools = plan.after.nodes.filter(
    (node) => isTool(node) && (changed.some(({ id }) => id === node.id) || linesOf(node).length > 0),
  );
  const linker = new Linker(
    await unitsAfter(
      services,
      plan,
      tools.map(({ unit }) => unit),
    ),
  );
  const files = new Set(plan.files.map(({ name }) => name.replace(/json$/, 'php')));
  return tools.flatMap((tool) => {
    const module = linker.units.get(tool.unit);
    if (
      !module ||
      !(changed.some(({ id }) => id === tool.id) || linker.loaded(tool.unit).some(({ name }) => files.has(name)))
    )
      return [];
    return [...linesOf(tool), ...hostsOf(module, linker)].map(({ host }) => ({
      unit: addressOf(tool.unit),
      host,
      access: 'none' as const,
    }));
  });
}

/** Checks a change to tools, and says what it comes to. The caller adds what its tries show. */
export async function describePlan(
  services: WithPhp,
  plan: Plan,
): Promise<{ proposal: Proposal; findings: Finding[] }> {
  const { after, files } = plan;
  const tools = toolsIn(plan);
  const staying = tools.filter(({ id }) => after.nodes.some((node) => node.id === id));
  const names = [...new Set([...staying.map(({ unit }) => unit), ...files.map(({ name }) => moduleNameOf(name))])];
  const units = await unitsAfter(services, plan, names);
  const commands = after.commands.filter(({ toolId }) => staying.some(({ id }) => id === toolId));
  const fields = commands.flatMap(({ id }) => childrenOf(after, 'fields', id));
  const findings = check(
    { nodes: staying.map((tool) => ({ ...tool, parentId: 0 })), commands, fields, grants: [] },
    units,
  );

  const modules = names.flatMap((name) => units.get(name) ?? []);
  const reached = functionsReached(modules, new Linker(units));
  const written = [...units.values()]
    .flatMap(({ outline }) => outline.functions)
    .flatMap((one) => (reached.has(phpKey(qualifiedName(one))) ? (one.writes ?? []) : []))
    .map(({ table }) => table);
  const schema = await readSchema(services.store.db);
  const named = modules.flatMap(({ code, outline }) => [
    ...[...code.matchAll(NAMED_TABLE)].map(([, table = '']) => table),
    ...outline.calls.flatMap(({ tables }) => tables.filter((table) => schema.has(table))),
  ]);
  const tables = mapValues({ reads: named, writes: written.filter(Boolean) }, (list) => [...new Set(list)].sort());
  return {
    findings,
    proposal: {
      tools: tools.map((tool) => describeTool(plan, tool)),
      files: files.map((file) => ({ name: file.name, change: changeOf(file) })),
      ...tables,
      writesOthers: written.includes(''),
      // What the owner's list says of each is filled in whenever the proposal is shown.
      hosts: await hostsIn(services, plan, staying),
      warnings: findings,
      tries: [],
    },
  };
}
