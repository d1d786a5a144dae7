// The ways in which a user hands files to the page.
import { expect } from "@playwright/test";
import type { Lab } from "./lab";

type Files = Record<string, string | Buffer>;

export async function drop(lab: Lab, files: Files, target = lab.world) {
  const listed = Object.entries(files).map(([name, text]) => ({ name, bytes: [...Buffer.from(text)] }));
  const dataTransfer = await lab.page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, listed);
  await target.dispatchEvent("dragenter", { dataTransfer });
  await expect(lab.page.getByText("Drop to open")).toBeVisible();
  await target.dispatchEvent("drop", { dataTransfer });
}

export async function pick(lab: Lab, button: string, files: Files) {
  const [picker] = await Promise.all([lab.page.waitForEvent("filechooser"), lab.button(button).click()]);
  await picker.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })),
  );
}
