// For the site, whose visitors fetch only the language that they read.
import { fetchJson } from "../hosts/served";
import { assemble, filesOf, type Words } from "./words";

const addresses = import.meta.glob<string>(["./**/*.json", "!./**/en.json"], {
  eager: true,
  query: "?url",
  import: "default",
});

export async function readWords(code: string): Promise<Words> {
  const fetchFile = async ([path, address]: [string, string]): Promise<[string, unknown]> => [
    path,
    await fetchJson(address),
  ];
  return assemble(code, await Promise.all(filesOf(code, addresses).map(fetchFile)));
}
