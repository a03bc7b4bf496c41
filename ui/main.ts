// The page as `fermata serve` sends it.
import { HttpEngine } from "./engine/http-engine.ts";
import { kinds } from "./kinds.ts";
import { showPage } from "./page.tsx";
import { readAddress } from "./shell/address.ts";
import { startApp } from "./shell/app.ts";
import { assetsAt } from "./shell/files.ts";
import { cookieStorage } from "./shell/preferences.ts";
import "./styles/page.css";
import "./styles/fonts.css";
import "./styles/index.css";

showPage(
  startApp({
    engine: new HttpEngine(readAddress().token ?? ""),
    kinds,
    storage: cookieStorage,
    examples: assetsAt(location.href),
  }),
);
