// The page as a static site, which brings its own engine.
import { kinds } from "../kinds.ts";
import { showPage } from "../page.tsx";
import { startApp } from "../shell/app.ts";
import { assetsAt } from "../shell/files.ts";
import { browserStorage } from "../shell/preferences.ts";
import { WorkerEngine } from "./worker-engine.ts";
import "../styles/page.css";
import "../styles/fonts.css";
import "../styles/index.css";

const assets = assetsAt(location.href);
const engine = new WorkerEngine(assets, new URL("re2.js", location.href).href);
showPage(startApp({ engine, kinds, storage: browserStorage, examples: assets }));
