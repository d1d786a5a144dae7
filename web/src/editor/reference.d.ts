// manual/plugin.ts makes this module from docs/.
declare module "virtual:reference" {
  const reference: import("../manual/content").Reference;
  export default reference;
}
