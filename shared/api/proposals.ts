import { z } from 'zod';
import type { Outcome } from '../call/outcome.ts';
import type { Finding } from '../check/finding.ts';
import type { ChangeSet } from '../registry/changeSet.ts';
import { UNIT_BYTES } from '../units/unitText.ts';
import type { Changes } from '../writes/changes.ts';
import { archiveApi } from './archive.ts';
import { type MethodTable, returns } from './method.ts';

type Change = 'added' | 'changed' | 'removed';

/** A sample call's rehearsal, as a reviewer sees it. `params` is JSON text with password-like values masked. */
export type Tried = {
  command: string;
  params: string;
  verdict: Outcome['verdict'];
  message: string;
  /** How many rows each table of its answer had. */
  tables: Record<string, number>;
  changes: Changes;
};

/** What a change to tools comes to, for an owner who reads no PHP. */
export type Proposal = {
  tools: {
    unit: string;
    name: string;
    descr: string;
    change: Change;
    /** `change` is absent for a command whose signature stays. */
    commands: { name: string; descr: string; change?: Change; isGranted: boolean }[];
  }[];
  files: { name: string; change: Change }[];
  /** The tables that the code names, or that a try touched. Code can also build a name as it runs. */
  reads: string[];
  writes: string[];
  /** Some of its writes go to a table that the code does not spell out. */
  writesOthers: boolean;
  /** The hosts that are allowed to the tools which run this code, and with `none` those that it only names. */
  hosts?: { unit: string; host: string; access: 'read' | 'send' | 'none' }[];
  warnings: Finding[];
  tries: Tried[];
};

/** `changeSetId` is the entry of the history that reverts it. */
export type Published = { changeSetId: number | null; isGranted: boolean };

export type Proposed = {
  findings: Finding[];
  tries: Outcome[];
  /** Absent while there is an error to correct, or nothing differs from the store. */
  request?: number;
  isUnchanged?: true;
};

const proposal = z.strictObject({
  unit: z.string().min(1).max(200),
  name: z.string().max(255).optional(),
  descr: z.string().max(100_000).optional(),
  /** As in an archive's `tools/<unit>.json`. Left out, a tool keeps its own. */
  commands: z.array(z.unknown()).max(1000).optional(),
  php: z.string().max(UNIT_BYTES).optional(),
  includes: z.array(z.string().max(200)).max(100).optional(),
  /** `params` is JSON text. */
  try: z
    .array(z.strictObject({ command: z.string().max(200), params: z.string().default('{}') }))
    .max(10)
    .default([]),
});

export type ProposalRequest = z.output<typeof proposal>;

export const proposalsApi = {
  /** How to write a tool for this store. */
  'proposals.guide': { right: 'saveModules', forAgents: true, input: z.strictObject({}), output: returns<string>() },
  /** Checks and tries a tool, and leaves it for a person to publish. It replaces the caller's earlier one for that tool. */
  'proposals.propose': {
    right: 'saveModules',
    forAgents: true,
    writes: true,
    input: proposal,
    output: returns<Proposed>(),
  },
  /** An agent's `archive.transfer`: the differences wait for a person. Gives the request. */
  'proposals.transfer': {
    right: ['saveRegistry', 'saveModules'],
    forAgents: true,
    writes: true,
    input: archiveApi['archive.transfer'].input.omit({ summary: true }),
    output: returns<number>(),
  },
  /** The rows and files of a waiting proposal. */
  'proposals.changeSet': {
    right: ['saveRegistry', 'readModules'],
    input: z.strictObject({ id: z.int().positive(), revision: z.int() }),
    output: returns<ChangeSet>(),
  },
  'proposals.load': {
    right: 'readModules',
    forAgents: true,
    input: z.strictObject({ path: z.string().max(300) }),
    output: returns<{ path: string; manifest: unknown; code: string }>(),
  },
  'proposals.search': {
    right: 'readModules',
    forAgents: true,
    input: z.strictObject({ keyword: z.string().min(1).max(200), sensitive: z.boolean().default(false) }),
    output: returns<{ path: string; lines: number[] }[]>(),
  },
} satisfies MethodTable;
