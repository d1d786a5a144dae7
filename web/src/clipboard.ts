/** Says whether it could. A page that came over plain HTTP has no clipboard, and a browser may keep it shut. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Safari lets a page copy only during a click, but takes the promise of a text. */
export async function copyComingText(coming: Promise<string>): Promise<boolean> {
  const content = coming.then((text) => new Blob([text], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    return true;
  } catch {
    return copyText(await coming);
  }
}
