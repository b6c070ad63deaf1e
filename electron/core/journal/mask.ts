export { maskSecrets } from '../../../shared/util/secrets.ts';
