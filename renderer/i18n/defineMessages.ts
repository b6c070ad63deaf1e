export { currentLanguage, defineMessages } from '../../shared/messages.ts';
