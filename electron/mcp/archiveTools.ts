import type { StoreTool } from './mcpTool.ts';

export const archiveTools: readonly StoreTool[] = [];
