import { union } from 'es-toolkit';
import type { Input } from '../../../shared/api/index.ts';
import type { Proposal, ProposalRequest, Proposed, Tried } from '../../../shared/api/proposals.ts';
import { chooseCommand } from '../../../shared/call/admission.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import type { CatalogNode } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import type { ProblemCode } from '../../../shared/registry/saveProblems.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { countsOf } from '../../../shared/writes/changes.ts';
import { keptTexts } from '../activity/callRows.ts';
import { MARKED_FAULTS, planTransfer } from '../archive/transfer.ts';
import type { EngineContext } from '../engine/context.ts';
import { rehearse } from '../engine/runPass.ts';
import { journalSteps, type Step } from '../engine/runStep.ts';
import { unknownCommand } from '../engine/texts.ts';
import { NO_LIMITS } from '../guards/guards.ts';
import { hold } from '../guards/requests.ts';
import { screenUntrusted } from '../queries/screenUntrusted.ts';
import { checkRows } from '../registry/checkChanges.ts';
import { FIRST_PAGE } from '../writes/summary.ts';
import { describePlan } from './describe.ts';
import { type Plan, planProposal } from './plan.ts';

/** A try that ends so shows a mistake in the code or the sample. A module's own refusal may be what was tried. */
const MISTAKES = /^(crashed|timed_out|bad_fields|bad_files)$/;
const MESSAGE_CHARACTERS = 500;

async function tryCommand(
  context: EngineContext,
  { after, files, tool }: Plan & { tool: CatalogNode },
  { command, params }: ProposalRequest['try'][number],
): Promise<{ outcome: Outcome; tried: Tried }> {
  const offered = childrenOf(after, 'commands', tool.id).map(({ id, name }) => ({
    id,
    name,
    toolId: tool.id,
    isGranted: true,
    fields: childrenOf(after, 'fields', id),
  }));
  const signature = { unit: tool.unit, command: chooseCommand(offered, command) };
  // The engine would list the commands that the store has, which are not the proposed ones.
  if (!signature.command)
    throw new Refusal(
      'invalid',
      `Nothing was proposed. Correct try: ${unknownCommand(
        command,
        offered.map(({ name }) => name),
      )}`,
    );
  const unsaved = Object.fromEntries(files.map(({ name, after: text }) => [name, text ?? '']));
  const call = { unit: tool.unit, command, params, files: [], debug: false, rehearse: true, inspect: false, unsaved };
  const lookup = { actor: context.actor, signature, guards: NO_LIMITS, asksFirst: false };
  const { steps, changes } = await rehearse(context, { call, lookup }, FIRST_PAGE);
  journalSteps(context, steps);
  const { outcome } = steps[0] as Step;
  const [message, tables] = outcome.kind === 'answer' ? [outcome.message, outcome.tables] : [outcome.text, []];
  return {
    outcome: { ...outcome, rehearsal: countsOf(changes) },
    tried: {
      command,
      params: keptTexts(params).params,
      verdict: outcome.verdict,
      message: message.slice(0, MESSAGE_CHARACTERS),
      tables: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])),
      changes,
    },
  };
}

/** Leaves a change to tools for a person to publish. A later one with the same `subject` takes its place. */
function holdProposal(
  { store, caller }: Pick<EngineContext, 'store' | 'caller'>,
  { rows, files }: Plan,
  proposal: Proposal,
  { summary, subject, tolerated }: { summary: string; subject?: string; tolerated?: readonly ProblemCode[] },
): Promise<number> {
  const work = { changeSet: { summary, rows, files, tolerated } };
  return hold(store, { work, caller }, { heldBy: 'proposal', proposal }, null, subject);
}

/** Gives an agent what the workbench gives a person, and holds its tool once nothing is left to correct. */
export async function propose(context: EngineContext, request: ProposalRequest): Promise<Proposed> {
  const plan = await planProposal(context.store, request);
  if (plan.rows.length + plan.files.length === 0) return { findings: [], tries: [], isUnchanged: true };
  checkRows(plan.before, plan.rows, []);
  const { proposal, findings } = await describePlan(context, plan);
  if (findings.some(({ level }) => level === 'error')) return { findings, tries: [] };
  const screened = { ...context, untrusted: await screenUntrusted(context.store) };
  const results = [];
  for (const sample of request.try) results.push(await tryCommand(screened, plan, sample));
  const found = { findings, tries: results.map(({ outcome }) => outcome) };
  if (found.tries.some(({ verdict }) => MISTAKES.test(verdict))) return found;
  const tries = results.map(({ tried }) => tried);
  const writes = union(
    proposal.writes,
    tries.flatMap(({ changes }) => changes.tables.map(({ table }) => table)),
  );
  const names = {
    summary: `${plan.tool.name}, proposed by the agent of ${context.actor.login}`,
    subject: plan.tool.unit,
  };
  return { ...found, request: await holdProposal(context, plan, { ...proposal, writes, tries }, names) };
}

export async function proposeTransfer(context: EngineContext, request: Input<'proposals.transfer'>): Promise<number> {
  const plan = await planTransfer(context, request);
  checkRows(plan.before, plan.rows, [], MARKED_FAULTS);
  const { proposal } = await describePlan(context, plan);
  const summary = `A transfer from an archive, proposed by the agent of ${context.actor.login}`;
  return holdProposal(context, plan, proposal, { summary, tolerated: MARKED_FAULTS });
}
