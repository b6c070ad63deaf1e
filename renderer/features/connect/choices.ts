import { persisted } from '../../platform/persisted.ts';
import type { AgentClientId } from './agentClients.ts';

/** By the server's address, or by starting `toolroom mcp` on this computer or on another. */
export type Way = 'url' | 'here' | 'elsewhere';

/** Null until chosen. The employee is kept by id, since a login may change. */
type Choices = { userId: number | null; clientId: AgentClientId; way: Way | null; serverUrl: string };

/** The key is not among them: it is never written down. */
export const useChoices = persisted<Choices>('connect', {
  userId: null,
  clientId: 'claudeCode',
  way: null,
  serverUrl: '',
});
