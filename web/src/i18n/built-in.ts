// For a page that has every language within it.
import { assemble, filesOf, type Words } from "./words";

const files = import.meta.glob("./**/*.json", { eager: true, import: "default" });

export const readWords = async (code: string): Promise<Words> => assemble(code, filesOf(code, files));
