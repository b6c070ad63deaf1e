import { z } from 'zod';
import { type AgentReport, agentRoute } from './agentLaunch.ts';
import { returns } from './method.ts';

export const connectApi = {
  /** Starts `toolroom mcp` on this computer as an agent's client would. It takes a route, and never a command line. */
  'connect.check': { input: z.strictObject({ route: agentRoute }), output: returns<AgentReport>() },
  'connect.claudeDesktopFile': { input: z.strictObject({}), output: returns<string>() },
};
