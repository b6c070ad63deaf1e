export { decodeText } from '../shared/decodeText.ts';
