declare module "*.css";

/** Files by name, gzipped and in base64: scripts/lib/bundle.mjs makes it. */
declare module "fermata:packed" {
  const packed: Record<string, string>;
  export default packed;
}
