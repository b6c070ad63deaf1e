import type { Target } from '../../shared/api/host.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import type { Opened } from './openTarget.ts';
import type { Secrets } from './platform.ts';
import { placeOf, type Recent } from './profile.ts';
import { say } from './wordings.ts';

function secretOf(target: Target): string | undefined {
  if (target.kind === 'folder') return target.overrides?.password;
  if (target.kind === 'ssh') return target.secret || undefined;
  return target.kind === 'server' ? (target.secret ?? '') : undefined;
}

function withSecret(target: Target, secret: string | undefined): Target {
  if (target.kind === 'server' || target.kind === 'ssh') return { ...target, secret };
  if (target.kind === 'demo' || !target.overrides) return target;
  return { ...target, overrides: { ...target.overrides, password: secret } };
}

/** Without a working keyring, the password or key is left out and asked for next time. */
export async function toRecent({ client, session, target }: Opened, secrets: Secrets | undefined): Promise<Recent> {
  const secret = secretOf(target);
  return {
    place: placeOf(client.place, target),
    name: session.store.name,
    target: withSecret(target, undefined),
    takesSecret: secret !== undefined,
    sealedSecret: secret === undefined ? undefined : await secrets?.encrypt(secret).catch(() => undefined),
  };
}

export function needsSecret(recent: Recent, secrets: Secrets | undefined): boolean {
  return recent.takesSecret && !(recent.sealedSecret && secrets);
}

export async function targetOf(recent: Recent, secrets: Secrets | undefined): Promise<Target> {
  if (!recent.takesSecret) return recent.target;
  const secret = recent.sealedSecret && (await secrets?.decrypt(recent.sealedSecret).catch(() => undefined));
  if (secret === undefined) {
    throw new Refusal('signed_out', say.noSecret(recent.name));
  }
  return withSecret(recent.target, secret);
}
