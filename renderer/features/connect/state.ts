import { persisted } from '../../platform/persisted.ts';
import type { AgentClientId } from './agentClients.ts';

/** By the server's address, or by starting `toolroom mcp` on this computer or on another. */
export type Way = 'url' | 'here' | 'elsewhere';

/** Null until chosen. The employee is kept by id, since a login may change. */
type Setup = { userId: number | null; clientId: AgentClientId; way: Way | null; serverUrl: string };

/** The key is left out, so that it is never stored. */
export const useSetup = persisted<Setup>('connect', {
  userId: null,
  clientId: 'claudeCode',
  way: null,
  serverUrl: '',
});
