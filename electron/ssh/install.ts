import type { Client } from 'ssh2';
import { inMegabytes } from '../../shared/util/limits.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { type Bundle, packBundle } from './bundle.ts';
import { defineStopKeeper } from './keeper.ts';
import { bundleFolder, containerOptions, DATA_VOLUME, ENTRY, enterDataFolder } from './launch.ts';
import { quote, runScript, type Script, sayReady, startScript } from './shell.ts';
import { findHome, NODE_IMAGE, type Plan } from './survey.ts';
import { say } from './wordings.ts';

const EXIT = { noBundle: 10, noRoom: 11, inUse: 12 };

/** Sets `$bundles` and `$bundle`, and defines `is_whole FOLDER`. */
function bundlePlace(plan: Plan, bundle: Bundle): string {
  return `bundles=${quote(plan.home)}/bundles
bundle=${quote(bundleFolder(plan, bundle))}
is_whole() (cd "$1" && [ "$(sha256sum <SUMS)" = '${bundle.sum}  -' ] && sha256sum -c SUMS) >/dev/null 2>&1`;
}

function underNode(plan: Plan & { node: string }): string {
  return `${enterDataFolder(plan)}
${sayReady}
exec ${quote(plan.node)} "$bundle/${ENTRY}"`;
}

function underDocker(plan: Plan & { network: string }, bundle: Bundle): string {
  return `${sayReady}
exec docker run --rm --interactive ${containerOptions(plan, bundleFolder(plan, bundle))} ${NODE_IMAGE} node /opt/toolroom/${ENTRY}`;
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

/** Removes the keepers, the bundles, the settings and the log. The store's own files and tables stay. */
export async function uninstall(client: Client): Promise<void> {
  const { status, stderr } = await runScript(
    client,
    `${findHome}
for bundle in "$home"/bundles/*; do [ ! -d "$bundle" ] || flock -w 3 9 9<"$bundle" || exit ${EXIT.inUse}; done
${defineStopKeeper}
for keeper in "$home"/keepers/*; do stop_keeper "$keeper" || exit; done
rm -rf "$home/bundles" "$home/keepers" "$home/data" || exit
rmdir "$home" 2>/dev/null
! docker volume inspect ${DATA_VOLUME} >/dev/null 2>&1 || docker volume rm ${DATA_VOLUME}`,
  );
  if (status === EXIT.inUse) throw new Refusal('busy', say.inUse);
  if (status !== 0) throw new Refusal('failed', say.notRemoved(stderr.trim()));
}
