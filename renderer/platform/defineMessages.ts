export { currentLanguage, defineMessages } from '../../shared/util/messages.ts';
