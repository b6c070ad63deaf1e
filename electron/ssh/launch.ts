// What a connection's process and a store's keeper have in common on the host.
import type { Bundle } from './bundle.ts';
import { quote } from './shell.ts';
import type { Plan } from './survey.ts';

export const DATA_VOLUME = 'toolroom-data';
export const ENTRY = 'dist/ssh-guest.js';

export function bundleFolder({ home }: Plan, { sum }: Bundle): string {
  return `${home}/bundles/${sum.slice(0, 16)}`;
}

export function enterDataFolder({ home, uid, gid }: Plan): string {
  return `export TOOLROOM_HOME=${quote(home)}/data/${uid}
mkdir -p -m 700 "$TOOLROOM_HOME" && cd "$TOOLROOM_HOME" || exit
[ "$(id -u)" != 0 ] || chown ${uid}:${gid} . || exit`;
}

/** `--mount` is read as CSV. */
function bindMount(source: string, target: string, ...options: string[]): string {
  const fields = ['type=bind', `source=${source}`, `target=${target}`, ...options];
  return `--mount ${quote(fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(','))}`;
}

/** Without a log driver, since Docker's log would keep every answer. `/var/tmp` is a folder that any user may write to. */
export function containerOptions({ folder, uid, gid, network }: Plan & { network: string }, code: string): string {
  return `--init --log-driver none --hostname toolroom-$$ \\
  --network ${quote(network)} --user ${uid}:${gid} \\
  --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges \\
  ${bindMount(code, '/opt/toolroom', 'readonly')} ${bindMount(folder, folder)} \\
  --volume ${DATA_VOLUME}:/var/tmp --env TOOLROOM_HOME=/var/tmp/toolroom-${uid}`;
}
