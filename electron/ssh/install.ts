import type { Client } from 'ssh2';
import { inMegabytes } from '../../shared/util/limits.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { type Bundle, packBundle } from './bundle.ts';
import { quote, runScript, type Script, sayReady, startScript } from './shell.ts';
import { findHome, NODE_IMAGE, type Plan } from './survey.ts';
import { say } from './wordings.ts';

const DATA_VOLUME = 'toolroom-data';
const ENTRY = 'dist/ssh-guest.js';

const EXIT = { noBundle: 10, noRoom: 11, inUse: 12 };

/** Sets `$bundles` and `$bundle`, and defines `is_whole FOLDER`. */
function bundlePlace({ home }: Plan, { sum }: Bundle): string {
  return `bundles=${quote(home)}/bundles
bundle=$bundles/${sum.slice(0, 16)}
is_whole() (cd "$1" && [ "$(sha256sum <SUMS)" = '${sum}  -' ] && sha256sum -c SUMS) >/dev/null 2>&1`;
}

function underNode({ home, uid, gid, node }: Plan & { node: string }): string {
  return `export TOOLROOM_HOME=${quote(home)}/data/${uid}
mkdir -p -m 700 "$TOOLROOM_HOME" && cd "$TOOLROOM_HOME" || exit
[ "$(id -u)" != 0 ] || chown ${uid}:${gid} . || exit
${sayReady}
exec ${quote(node)} "$bundle/${ENTRY}"`;
}

/** `--mount` is read as CSV. */
function bindMount(source: string, target: string, ...options: string[]): string {
  const fields = ['type=bind', `source=${source}`, `target=${target}`, ...options];
  return `--mount ${quote(fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(','))}`;
}

/** Without a log driver, since Docker's log would keep every answer. `/var/tmp` is a folder that any user may write to. */
function underDocker({ folder, home, uid, gid, network }: Plan & { network: string }, { sum }: Bundle): string {
  return `${sayReady}
exec docker run --rm --interactive --init --log-driver none --hostname toolroom-$$ \\
  --network ${quote(network)} --user ${uid}:${gid} \\
  --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges \\
  ${bindMount(`${home}/bundles/${sum.slice(0, 16)}`, '/opt/toolroom', 'readonly')} ${bindMount(folder, folder)} \\
  --volume ${DATA_VOLUME}:/var/tmp --env TOOLROOM_HOME=/var/tmp/toolroom-${uid} ${NODE_IMAGE} node /opt/toolroom/${ENTRY}`;
}

/**
 * Starts Toolroom on the host, or gives null where its bundle is absent or damaged. A bundle in use holds a lock, and all
 * others are removed.
 */
export async function startGuest(client: Client, plan: Plan, bundle: Bundle): Promise<Script | null> {
  const script = await startScript(
    client,
    `${bundlePlace(plan, bundle)}
is_whole "$bundle" || exit ${EXIT.noBundle}
exec 9<"$bundle" && flock -s 9 || exit
for old in "$bundles"/*; do [ "$old" = "$bundle" ] || flock -n "$old" rm -rf "$old"; done
${'network' in plan ? underDocker(plan, bundle) : underNode(plan)}`,
  );
  if (await script.isReady) return script;
  const { status, stderr } = await script.ended;
  if (status === EXIT.noBundle) return null;
  throw new Refusal('no_connection', say.didNotStart(stderr.trim()));
}

/** A bundle gets its name only when all of it has arrived. */
export async function copyBundle(
  client: Client,
  plan: Plan,
  bundle: Bundle,
  onSent: (bytes: number) => void,
): Promise<void> {
  const { channel, isReady, ended } = await startScript(
    client,
    `${bundlePlace(plan, bundle)}
mkdir -p "$bundles" || exit
[ "$(df -Pk "$bundles" | awk 'NR == 2 { print $4 }')" -gt ${Math.ceil((bundle.bytes * 1.1) / 1024)} ] || exit ${EXIT.noRoom}
new=$bundles/new-$$
trap 'rm -rf "$new"' EXIT
mkdir "$new" && exec 9<"$new" && flock -s 9 || exit
${sayReady}
tar -xzmf - --no-same-owner -C "$new" && is_whole "$new" || exit
is_whole "$bundle" || { rm -rf "$bundle" && mv -T "$new" "$bundle"; } || is_whole "$bundle"`,
  );
  if (await isReady) packBundle(bundle, onSent).pipe(channel.resume());
  const { status, stderr } = await ended;
  if (status === EXIT.noRoom)
    throw new Refusal('no_connection', say.diskFull(plan.home, inMegabytes(bundle.bytes * 1.1)));
  if (status !== 0) throw new Refusal('no_connection', say.notCopied(plan.home, stderr.trim()));
}

/** An update of a stock store prunes unused images, so this is needed again after each one. */
export async function pullImage(client: Client): Promise<void> {
  const { status, stderr } = await runScript(client, `docker pull --quiet ${NODE_IMAGE}`);
  if (status !== 0) throw new Refusal('no_connection', say.notPulled(NODE_IMAGE, stderr.trim()));
}

/** Removes the bundles, the settings and the log. The store's own files and tables stay. */
export async function uninstall(client: Client): Promise<void> {
  const { status, stderr } = await runScript(
    client,
    `${findHome}
for bundle in "$home"/bundles/*; do [ ! -d "$bundle" ] || flock -w 3 9 9<"$bundle" || exit ${EXIT.inUse}; done
rm -rf "$home/bundles" "$home/data" || exit
rmdir "$home" 2>/dev/null
! docker volume inspect ${DATA_VOLUME} >/dev/null 2>&1 || docker volume rm ${DATA_VOLUME}`,
  );
  if (status === EXIT.inUse) throw new Refusal('busy', say.inUse);
  if (status !== 0) throw new Refusal('failed', say.notRemoved(stderr.trim()));
}
