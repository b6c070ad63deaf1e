import { Stack, styled } from '@mui/material';
import { EditorContent, useEditor, useEditorState } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import DOMPurify from 'dompurify';
import { Bold, Code, List } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconAction } from '../../ui/IconAction.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { PLAIN_TAGS, toStoredHtml } from './html.ts';
import { t } from './messages.ts';

const extensions = [
  StarterKit.configure({
    link: false,
    heading: false,
    blockquote: false,
    codeBlock: false,
    horizontalRule: false,
    strike: false,
    underline: false,
    trailingNode: false,
    dropcursor: false,
    gapcursor: false,
  }),
];

const FORMATS = [
  { name: 'bold', label: 'bold', icon: Bold, toggle: 'toggleBold' },
  { name: 'bulletList', label: 'list', icon: List, toggle: 'toggleBulletList' },
  { name: 'code', label: 'code', icon: Code, toggle: 'toggleCode' },
] as const;

/** With no attribute and no tag that could run or load anything. */
function cleaned(html: string): string {
  return DOMPurify.sanitize(html, {
    ALLOWED_TAGS: PLAIN_TAGS,
    ALLOWED_ATTR: [],
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
  });
}

const Sheet = styled(EditorContent)(({ theme: { vars } }) => ({
  '& .tiptap': { minHeight: 120, padding: '8px 12px', outline: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
  '& p': { margin: '0 0 6px' },
  '& li p': { margin: 0 },
  '& ul, & ol': { margin: '0 0 6px', paddingLeft: 22 },
  '& code': { ...mono, padding: '0 3px', borderRadius: 3, backgroundColor: vars.palette.action.hover },
}));

export type RichTextProps = { html: string; label: string; onChange?(html: string): void };

export function RichText({ html, label, onChange }: RichTextProps): ReactNode {
  const shown = useRef(html);
  const editor = useEditor({
    extensions,
    content: cleaned(html),
    injectCSS: false,
    editorProps: {
      attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label },
      transformPastedHTML: cleaned,
    },
    onUpdate({ editor: edited }) {
      shown.current = edited.isEmpty ? '' : toStoredHtml(edited.getHTML());
      onChange?.(shown.current);
    },
  });
  const isEditable = onChange !== undefined;
  useEffect(() => editor.setEditable(isEditable, false), [editor, isEditable]);
  useEffect(() => {
    // Out of the editor's own undo, which must not take back a colleague's text.
    if (html !== shown.current)
      editor.chain().setMeta('addToHistory', false).setContent(cleaned(html), { emitUpdate: false }).run();
    shown.current = html;
  }, [editor, html]);
  const active = useEditorState({
    editor,
    selector: (state) => FORMATS.map(({ name }) => name).filter((name) => state.editor.isActive(name)),
  });
  return (
    <Stack
      sx={{ border: 1, borderColor: 'divider', borderRadius: 1, '&:focus-within': { borderColor: 'primary.main' } }}
    >
      {isEditable && (
        <Stack direction="row" sx={{ px: 0.5, borderBottom: 1, borderColor: 'divider' }}>
          {FORMATS.map(({ name, label, icon, toggle }) => (
            <IconAction
              key={name}
              icon={icon}
              label={t(label)}
              aria-pressed={active.includes(name)}
              color={active.includes(name) ? 'primary' : undefined}
              onClick={() => editor.chain().focus()[toggle]().run()}
            />
          ))}
        </Stack>
      )}
      <Sheet editor={editor} />
    </Stack>
  );
}
