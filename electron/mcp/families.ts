import { archiveTools } from './archiveTools.ts';
import type { Family } from './mcpTool.ts';
import { memoryFamily } from './memoryTools.ts';
import { proposalTools } from './proposalTools.ts';
import { queryFamily } from './queryTools.ts';
import { repoFamily } from './repoTools.ts';
import { scheduleTools } from './scheduleTools.ts';
import { storeTools } from './storeTools.ts';
import { writeTools } from './writeTools.ts';

export const MAIN_RULES = 'tool.md';

/** A family of MCP tools is one line here. */
export const families: readonly Family[] = [
  { rules: MAIN_RULES, tools: [...storeTools, ...writeTools, ...archiveTools, ...proposalTools, ...scheduleTools] },
  memoryFamily,
  repoFamily,
  queryFamily,
];
