import { common } from '../platform/common.ts';
import { notify, notifyError } from '../platform/notify.tsx';

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text).then(() => notify(common('copied')), notifyError);
}
