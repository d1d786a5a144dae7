// Names that every file system takes, and that a browser saves as they are. A command can then name the file.

/** This leaves room for what a download adds, within the 255 bytes that file systems allow. */
const MOST_STEM_BYTES = 120;
const MOST_NAME_BYTES = 200;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

export function safeStem(text: string, mostBytes = MOST_STEM_BYTES): string {
  const plain = text
    .normalize("NFC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[^\p{L}\p{M}\p{N}_.]+/gu, "-")
    .replace(/^[-.]+/, "");
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(mostBytes));
  const stem = plain.slice(0, read).replace(/[-.]+$/, "");
  return stem.replace(WINDOWS_DEVICE, "$1_") || "model";
}

export function safeFileName(name: string): string {
  const extension = /\.[a-z\d]{1,8}$/i.exec(name)?.[0] ?? "";
  return safeStem(name.slice(0, name.length - extension.length), MOST_NAME_BYTES) + extension;
}
