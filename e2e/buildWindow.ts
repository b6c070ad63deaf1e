import { build } from 'vite';

export default async function buildWindow() {
  if (!process.env.TOOLROOM_SKIP_BUILD) await build({ logLevel: 'error' });
}
