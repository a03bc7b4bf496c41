// A file server as plain as they come: no special header, and no media type for WebAssembly.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { root } from "./fermata.js";

export const siteFolder = path.join(root, "build/web");

const SUB_PATH = "/some/sub%20path/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `requests` gets a line for each, such as "GET app.js 200". */
export async function serveFolder(folder = siteFolder) {
  const requests = [];
  const server = http.createServer(({ method, url }, response) => {
    const name = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : url;
    const file = path.join(folder, name);
    const isThere = method === "GET" && name !== url && fs.existsSync(file);
    requests.push(`${method} ${name} ${isThere ? 200 : 404}`);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(isThere ? 200 : 404, { "Content-Type": type });
    response.end(isThere ? fs.readFileSync(file) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    requests,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
