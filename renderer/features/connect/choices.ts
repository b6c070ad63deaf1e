import { persisted } from '../../platform/persisted.ts';
import type { AgentClientId } from './agentClients.ts';

type Choices = { clientId: AgentClientId; isElsewhere: boolean; serverUrl: string };

/** The key is not among them: it is never written down. */
export const useChoices = persisted<Choices>('connect', { clientId: 'claudeCode', isElsewhere: false, serverUrl: '' });
