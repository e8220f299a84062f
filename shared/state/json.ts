import { JsonDocument } from '../arm/syntax/document';
import type { SourceFile } from '../model/source';
import type { Json } from '../model/value';

/** Lines that `az` writes to standard error, and that a redirect captures above the JSON. */
const TOOL_NOTICES = /^(?:\s*(?:WARNING|INFO|Command group|This command|The behavior of)\b[^\n]*\n)+/;
const JSON_START = /^(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:\{(?!\{)|\[\s*(?:[{\]]|\/[/*]|$))/;

/** Blank lines take their place, so that line numbers hold. */
function withoutNotices(text: string): string {
  return text.replace(TOOL_NOTICES, (notices) => notices.replace(/[^\n]/g, ''));
}

export function looksLikeJson(text: string): boolean {
  return JSON_START.test(withoutNotices(text.slice(0, 65_536)));
}

const documents = new WeakMap<SourceFile, Json>();

/** JSON as people save it: with comments, trailing commas, or a notice from `az` above it. */
export function readJson(file: SourceFile): Json {
  // The reader gives plain JSON: only evaluation makes a value unknown.
  const document =
    documents.get(file) ?? (new JsonDocument({ ...file, text: withoutNotices(file.text) }).value as Json);
  documents.set(file, document);
  return document;
}
