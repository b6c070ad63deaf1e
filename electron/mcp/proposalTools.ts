import { z } from 'zod';
import { type Proposed, proposalsApi } from '../../shared/api/proposals.ts';
import { agentView } from '../../shared/call/agentView.ts';
import { parseExact, writeExact } from '../../shared/util/exactJson.ts';
import type { AgentReply } from '../client/agentCall.ts';
import { readArguments } from '../client/readArguments.ts';
import { firstThatFit, PAGE_BYTES } from './answerSize.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';

const anyObject = z.unknown().meta({ type: 'object', additionalProperties: true });

// The guide teaches the lists' shapes, which would lengthen every conversation here.
const proposeArguments = proposalsApi['proposals.propose'].input
  .extend({ commands: z.array(anyObject), try: z.array(anyObject) })
  .partial();

const sampleCalls = z.object({
  try: z.array(z.object({ command: z.string(), params: z.unknown().optional() })).optional(),
});

export function waitsForReview(request: number): object {
  const message = `It waits for a person to review and publish it, as request ${request}. Tell the person, and learn the outcome with tool_status {"request": ${request}}.`;
  return { message, waiting: { request } };
}

function proposedReply({ findings, tries, request, isUnchanged }: Proposed): AgentReply {
  const mistakes = isUnchanged
    ? 'The store has this tool as it is, so there is nothing to propose.'
    : 'Nothing was proposed. Correct the errors below, and propose it again.';
  const answer = {
    result: request !== undefined,
    ...(request === undefined ? { message: mistakes } : waitsForReview(request)),
    findings: findings.map(({ level, message, file, at }) => ({ level, file, line: at?.line, message })),
    tries: tries.map((outcome) => {
      const text = agentView(outcome, { placeOf: () => ({}), tripMs: 0 });
      return { command: outcome.command, answer: outcome.kind === 'answer' ? parseExact(text, 'lastWins') : text };
    }),
  };
  return { text: writeExact(answer), isError: !answer.result };
}

export const proposalTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_propose',
    description: 'Proposes a new or changed tool, for a person to publish. With no arguments, teaches how.',
    input: proposeArguments,
    rights: ['saveModules'],
    effect: 'writes',
    async run({ client }, given) {
      if (Object.keys(given).length === 0) return success(await client.call('proposals.guide', {}));
      const samples = readArguments(sampleCalls, given).try?.map(({ command, params = {} }) => ({
        command,
        params: typeof params === 'string' ? params : writeExact(params),
      }));
      const request = readArguments(proposalsApi['proposals.propose'].input, { ...given, try: samples });
      return proposedReply(await client.call('proposals.propose', request));
    },
  }),
  storeTool({
    name: 'engine_php_load',
    description: "Gives a module's manifest and code.",
    input: proposalsApi['proposals.load'].input.extend({ line: z.int().positive().optional() }),
    rights: ['readModules'],
    effect: 'reads',
    async run({ client }, { path, line = 1 }) {
      const { code, ...head } = await client.call('proposals.load', { path });
      const rest = code.split('\n').slice(line - 1);
      const shown = firstThatFit(rest.slice(0, 1400), PAGE_BYTES - 2000);
      return success(
        { ...head, ...(shown.length < rest.length && { next_line: line + shown.length }) },
        shown.join('\n'),
      );
    },
  }),
  storeTool({
    name: 'engine_search',
    description: 'Finds a text in the modules.',
    input: proposalsApi['proposals.search'].input,
    rights: ['readModules'],
    effect: 'reads',
    run: async ({ client }, input) => success({ ...input, files: await client.call('proposals.search', input) }),
  }),
];
